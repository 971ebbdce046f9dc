"""Spans in seconds, and a moment by two clocks, which a step of the host's clock can't fool."""

from typing import NamedTuple

HOUR = 3600
DAY = 24 * HOUR


class Instant(NamedTuple):
    wall: float
    monotonic: float
    process: int  # `monotonic` means nothing in another

    def set_back_since(self, earlier: "Instant | None") -> float:
        """By how many seconds. Only the process that read both can tell."""
        if earlier is None or earlier.process != self.process:
            return 0
        return max(0, (self.monotonic - earlier.monotonic) - (self.wall - earlier.wall))
