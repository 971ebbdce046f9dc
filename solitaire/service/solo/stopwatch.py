"""The time that a solo game takes. It stands still while its player is away."""

from typing import NamedTuple

# Chat can't tell when a player leaves, and nor can a page that has lost its line.
LONGEST_PAUSE = 10 * 60  # seconds that count of one, at most


class Stopwatch(NamedTuple):
    seconds: int  # before `since`
    since: int | None  # None while it is stopped

    def read(self, now: int) -> int:
        return self.seconds + self._lap(now)

    def runs_for(self, now: int) -> int:
        """How much longer, if nothing happens."""
        return 0 if self.since is None else LONGEST_PAUSE - self._lap(now)

    def switched(self, now: int, *, runs: bool) -> "Stopwatch":
        return Stopwatch(self.read(now), now if runs else None)

    def _lap(self, now: int) -> int:
        return 0 if self.since is None else min(max(0, now - self.since), LONGEST_PAUSE)
