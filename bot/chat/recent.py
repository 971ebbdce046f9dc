"""Remembering for a while that something has happened."""

import math
from collections.abc import Callable, Hashable

from cachetools import TTLCache


class Recent(TTLCache[Hashable, None]):
    """The keys that were noted in the last so many seconds, in this process."""

    def __init__(self, seconds: float, monotonic: Callable[[], float]) -> None:
        super().__init__(math.inf, seconds, monotonic)

    def note(self, key: Hashable) -> None:
        self[key] = None
