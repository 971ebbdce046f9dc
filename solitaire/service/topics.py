"""What can be watched. A commit announces its topics to their watchers, in every process."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from solitaire.service.players.model import Player


class Topic(NamedTuple):
    kind: str
    id: int


def game(game_id: int) -> Topic:
    """Each commit to it."""
    return Topic("game", game_id)


def race(race_id: int) -> Topic:
    """Its entries, status and clock. Its moves are those of its games."""
    return Topic("race", race_id)


def player(player_id: int) -> Topic:
    """A game or race of theirs is made, begins or ends, or their preferences change."""
    return Topic("player", player_id)


def server(guild_id: int) -> Topic:
    """The same of its matches and races, and who is at the table."""
    return Topic("server", guild_id)


def activity(instance: str) -> Topic:
    """Who is in it."""
    return Topic("activity", zlib.crc32(instance.encode()))


def tournaments(guild_id: int) -> Topic:
    """Each commit to one of a server's."""
    return Topic("tournaments", guild_id)


def of_people(players: Iterable[Player]) -> list[Topic]:
    return [player(one.id) for one in players if one.is_person]
