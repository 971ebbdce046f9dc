"""Daily deals, the attempts at them, and when a server gets its card."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from solitaire.rules.deals import Deal
from solitaire.rules.moves import Move


class DailyDeal(NamedTuple):
    day: date
    deal: Deal
    proof: tuple[Move, ...]
    grade: str
    score: float


class Attempt(NamedTuple):
    """A player's one ranked go at a daily."""

    key: str
    day: date
    game_id: int
    finished: bool = False
    won: bool = False
    hints: int = 0
    undos: int = 0
    moves: int = 0
    assisted: bool = False

    @property
    def effort(self) -> tuple[int, int, int, int]:
        """Of two wins, the one with less is ahead."""
        return int(self.assisted), self.hints, self.undos, self.moves


@dataclass
class Score:
    """Of a finished daily."""

    par: int
    seconds: int | None
    streak: int = 0
    place: int | None = None  # of a ranked win, when it was last looked up
    players: int = 0
    in_server: bool = False  # or else the place is among all players


class Schedule(NamedTuple):
    guild_id: int
    channel_id: int
    keys: tuple[str, ...]
    hour: int
    admin_id: int
    next_at: int
    trouble: str = ""  # the chat's own code for why the last post failed
    trouble_since: int | None = None  # when the first of the failures in a row was
    zone: str = "UTC"  # that `hour` is in

    def moved_to(self, channel_id: int) -> "Schedule":
        """Trouble belongs to the channel, and stays behind with it."""
        if channel_id == self.channel_id:
            return self
        return self._replace(channel_id=channel_id, trouble="", trouble_since=None)
