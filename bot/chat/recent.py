"""Remembering for a while that something has happened."""

from collections import OrderedDict
from collections.abc import Callable, Hashable


class Recent:
    """The keys that were noted in the last so many seconds, in this process."""

    def __init__(self, seconds: float, monotonic: Callable[[], float]) -> None:
        self._seconds, self._monotonic = seconds, monotonic
        self._until: OrderedDict[Hashable, float] = OrderedDict()

    def note(self, key: Hashable) -> None:
        now = self._monotonic()
        self._until[key] = now + self._seconds
        self._until.move_to_end(key)
        while next(iter(self._until.values())) < now:
            self._until.popitem(last=False)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._until and self._until[key] > self._monotonic()
