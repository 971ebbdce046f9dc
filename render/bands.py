"""Bands of recent boards, so that the next board of a game draws only what changed."""

import threading
from collections import OrderedDict

from render.png import Band

# The boards of about 70 games. Room for 500 cost 50 MB more, and a crowd was no faster for it.
_MOST_BYTES = 4_000_000
_OVERHEAD = 350  # bytes of Python's own for each entry


class KeptBands:
    """Those used longest ago go first. A key spells out all that is drawn in its band."""

    def __init__(self) -> None:
        self._bands: OrderedDict[bytes, Band] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def get(self, key: bytes) -> Band | None:
        with self._lock:
            if band := self._bands.get(key):
                self._bands.move_to_end(key)
            return band

    def keep(self, key: bytes, band: Band) -> None:
        with self._lock:
            if old := self._bands.pop(key, None):
                self._bytes -= _weight(key, old)
            self._bands[key] = band
            self._bytes += _weight(key, band)
            while self._bytes > _MOST_BYTES:
                self._bytes -= _weight(*self._bands.popitem(last=False))

    def clear(self) -> None:
        with self._lock:
            self._bands.clear()
            self._bytes = 0


def _weight(key: bytes, band: Band) -> int:
    return len(key) + len(band.deflated) + _OVERHEAD
