"""Between the service's values and table rows. What this writes, later versions must read."""

from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row

from solitaire.rules.moves import format_line, parse_line
from solitaire.rules.snapshot import (
    pack,
    pack_deal,
    pack_played,
    unpack,
    unpack_deal,
    unpack_played,
)
from solitaire.service.games.model import Details, Event, Game, Place
from solitaire.service.players.model import Player, Preferences

_DETAILS = TypeAdapter(Details)
_PREFERENCES = TypeAdapter(Preferences)


def pack_preferences(preferences: Preferences) -> str:
    return _PREFERENCES.dump_json(preferences).decode()


@lru_cache(maxsize=512)
def unpack_preferences(text: str | None) -> Preferences:
    return _PREFERENCES.validate_json(text or "{}")


def changing_columns(game: Game) -> dict[str, Any]:
    other = game.players[1] if len(game.players) > 1 else None
    return {
        "status": game.status,
        "version": game.version,
        "revision": game.revision,
        "player1": other and other.id,
        "name1": other and other.name,
        "updated_at": game.updated_at,
        "wake_at": game.wake_at,
        "position": pack(game.position),
        "recent": " ".join(map(pack_played, game.recent)),
        "details": _DETAILS.dump_json(game.details).decode(),
    }


def game_row(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "kind": game.kind,
        **game.place._asdict(),
        "player0": game.players[0].id,
        "name0": game.players[0].name,
        "created_at": game.created_at,
        "deal": pack_deal(game.deal),
        **changing_columns(game),
    }


def game_of(row: Row[Any]) -> Game:
    players = [Player(row.player0, row.name0, unpack_preferences(row.preferences0))]
    if row.player1 is not None:
        players.append(Player(row.player1, row.name1, unpack_preferences(row.preferences1)))
    return Game(
        row.id,
        row.kind,
        row.status,
        players,
        Place(row.guild_id, row.channel_id, row.message_id),
        unpack_deal(row.deal),
        unpack(row.position),
        row.created_at,
        row.updated_at,
        _DETAILS.validate_json(row.details),
        tuple(map(unpack_played, row.recent.split())),
        row.version,
        row.revision,
        row.wake_at,
    )


def event_row(game_id: int, event: Event) -> dict[str, Any]:
    position = event.position and pack(event.position)
    moves = format_line(event.moves)
    return {**event._asdict(), "game_id": game_id, "moves": moves, "position": position}


def event_of(row: Row[Any]) -> Event:
    fields = row._asdict()
    fields["moves"] = parse_line(row.moves)
    if fields.get("position"):
        fields["position"] = unpack(row.position)
    return Event(**fields)
