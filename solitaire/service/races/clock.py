"""A race's clock, and each racer's progress by it. None of it is a secret."""

from dataclasses import dataclass, field
from typing import Literal

from solitaire.service.games.model import Where
from solitaire.service.instants import Instant

# Seconds after which nobody waits any longer for a player who has not opened their board.
GRACE = 120


@dataclass
class RaceClock:
    starts_at: float
    ends_at: int
    counted_from: int  # downtime before this moment needs no credit
    # When the bot was down, as `offset` counts.
    pauses: list[tuple[int, int]] = field(default_factory=list)
    set_at: Instant | None = None

    def offset(self, instant: Instant) -> int:
        """Milliseconds since the start, even if the host's clock has just been set back."""
        return self.offset_at(instant.wall + instant.set_back_since(self.set_at))

    def offset_at(self, moment: float) -> int:
        return max(0, round((moment - self.starts_at) * 1000))

    def raced(self, offset: int) -> float:
        """Seconds of racing up to an offset."""
        return (offset - sum(max(0, min(end, offset) - begin) for begin, end in self.pauses)) / 1000

    def is_past_grace(self, now: float) -> bool:
        return self.raced(self.offset_at(now)) >= GRACE


@dataclass
class Run:
    """One racer's progress. Times are offsets."""

    opened_in: Where | None = None  # last
    played_in: list[Where] = field(default_factory=list)
    home: int = 0
    reached: list[int] = field(default_factory=list)  # when each count was first home, from 1
    end: Literal["cleared", "resigned"] | None = None
    stopped: int | None = None
    next_move: int = 0  # of a computer in a simultaneous game
