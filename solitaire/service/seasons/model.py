"""What can be won in a server, and who has won it."""

from datetime import date
from typing import Literal, NamedTuple

from solitaire.service.dailies.calendar import starts_at


class Prize(NamedTuple):
    kind: Literal["month", "cup", "swiss", "league"]
    id: int  # a tournament's, or the moment at which the month began


def month_prize(month: date) -> Prize:
    """A month is given as its first day."""
    return Prize("month", starts_at(month))


class Title(NamedTuple):
    prize: Prize
    at: int
    player_id: int
    name: str
    wins: int  # of dailies, in a month


class Champions(NamedTuple):
    rows: list[Title]  # the newest first; those who share a prize are together


class Crown(NamedTuple):
    """Who should have a server's champion role, and whom the bot has given one."""

    guild_id: int
    role_id: int  # 0 if there is none
    champions: list[int]
    holders: list[tuple[int, int]]  # a player and a role
    taken_until: int
