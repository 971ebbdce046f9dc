"""The sums that are kept of finished games."""

from datetime import date
from typing import Literal, NamedTuple

from solitaire.service.dailies.calendar import monday_of

Period = Literal["today", "week", "month", "all"]
ALL_DAILIES = ""  # in place of a game's key, for all dailies together
AGAINST_COMPUTER = "computer"  # likewise
RACES = "race"  # likewise


def periods(day: date) -> dict[Period, str]:
    """The names under which a day's result is added up."""
    week, month = f"week {monday_of(day)}", f"month {day.isoformat()[:7]}"
    return {"today": f"day {day}", "week": week, "month": month, "all": "all"}


class Tally(NamedTuple):
    """A player's finished games of one kind: a solo game's key, `match`, `computer`, `race`."""

    key: str
    played: int
    won: int
    drawn: int
    best_home: int
    best_moves: int | None  # the fewest in a won solo game
    best_seconds: int | None = None  # and the shortest time


class Bests(NamedTuple):
    """A player's in one solo game, once a result has been counted."""

    seconds: int | None = None
    moves: int | None = None
    is_new_time: bool = False
    is_new_moves: bool = False

    @classmethod
    def after(cls, earlier: Tally | None, added: Tally) -> "Bests":
        seconds, is_new_time = _lower(earlier and earlier.best_seconds, added.best_seconds)
        moves, is_new_moves = _lower(earlier and earlier.best_moves, added.best_moves)
        return cls(seconds, moves, is_new_time, is_new_moves)


def _lower(old: int | None, new: int | None) -> tuple[int | None, bool]:
    is_better = new is not None and (old is None or new < old)
    return new if is_better else old, is_better


class Rivalry(NamedTuple):
    opponent_id: int
    name: str
    won: int
    lost: int
    drawn: int


class Standing(NamedTuple):
    """Dailies won in one period, and what those wins took."""

    player_id: int
    name: str
    unaided: int  # of those won, the ones that were not assisted
    won: int
    hints: int
    undos: int
    moves: int


class DailyWin(NamedTuple):
    key: str
    day: date
    moves: int


class Turnout(NamedTuple):
    """Of one daily in one server."""

    tried: int
    won: int
