"""The clock of a match: how long a turn lasts, when its player is reminded, and who forfeits."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solitaire.service.games.model import Clock, Game, Reminder
from solitaire.service.instants import DAY, HOUR
from solitaire.service.matches.model import Pace

MISSES_IN_A_ROW: dict[Pace, int] = {"live": 3, "relaxed": 2}
MISSES_IN_A_LIVE_MATCH = 5


class Times(NamedTuple):
    turn: int
    quiet: int  # without an action, before a ping
    warning: int  # at least this long lies between a warning and a forfeit
    invitation: int


TIMES: dict[Pace, Times] = {
    "live": Times(turn=120, quiet=60, warning=60, invitation=15 * 60),
    "relaxed": Times(turn=DAY, quiet=5 * 60, warning=2 * HOUR, invitation=DAY),
}


@dataclass
class Timer:
    pace: Pace
    deadline: int
    counted_from: int  # downtime before this moment needs no credit
    active_at: int  # when the seat on turn got the turn or last acted
    pinged: bool = False
    warned: bool = False
    unwarnable: bool = False  # the warning can't be delivered, so the deadline can't be enforced
    is_silent: bool = False  # only the board itself warns of a forfeit
    best: int = 0  # the most progress shown this turn: undo and redo can't win time
    missed: list[int] = field(default_factory=lambda: [0, 0])
    missed_in_a_row: list[int] = field(default_factory=lambda: [0, 0])

    @classmethod
    def for_invitation(cls, pace: Pace, now: int) -> "Timer":
        return cls(pace, now + TIMES[pace].invitation, now, now)

    @property
    def times(self) -> Times:
        return TIMES[self.pace]

    def start_turn(self, now: int, progress: int) -> None:
        self.deadline, self.counted_from, self.active_at = now + self.times.turn, now, now
        self.pinged = self.warned = self.unwarnable = False
        self.best = progress

    def note_presence(self, seat: int, now: int) -> None:
        self.active_at, self.missed_in_a_row[seat] = now, 0

    def note_progress(self, now: int, progress: int) -> None:
        if self.pace == "live" and progress > self.best:
            self.best, self.deadline, self.counted_from = progress, now + self.times.turn, now
            if self.warned:
                self.warned = self.pinged = False

    def note_miss(self, seat: int) -> None:
        self.missed[seat] += 1
        self.missed_in_a_row[seat] += 1

    def miss_forfeits(self, seat: int) -> bool:
        """Whether missing the present turn ends the match."""
        return self.missed_in_a_row[seat] + 1 >= MISSES_IN_A_ROW[self.pace] or (
            self.pace == "live" and self.missed[seat] + 1 >= MISSES_IN_A_LIVE_MATCH
        )

    def rival_is_away(self, seat: int) -> bool:
        """A forfeit needs a winner who is there."""
        return self.missed_in_a_row[1 - seat] > 0

    def reminders(self, game: Game) -> dict[Reminder, int]:
        """What the seat on turn has yet to be told this turn, and when."""
        if game.status != "running" or self.warned or self.is_silent:
            return {}
        if game.shard_key is None:  # outside chat, where the table itself warns of a forfeit
            return {}
        due: dict[Reminder, int] = {}
        if self.miss_forfeits(game.position.turn):
            due["warning"] = self.deadline - self.times.warning
        ping_at = self.active_at + self.times.quiet
        if not self.pinged and game.on_turn.preferences.pings and ping_at < self.deadline:
            due["ping"] = ping_at
        return due

    def shown(self, game: Game) -> Clock:
        return Clock(
            self.deadline,
            self.miss_forfeits(game.position.turn),
            self.rival_is_away(game.position.turn),
            tuple(self.missed),
            self.reminders(game),
            self.pinged,
            self.unwarnable,
        )
