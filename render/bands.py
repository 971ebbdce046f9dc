"""The bands of each game's last board, so that its next one draws only what changed."""

import threading
from collections import OrderedDict

from render.png import Band

# A key spells out all that is drawn in its band.
Bands = dict[bytes, Band]

_MOST_BYTES = 24_000_000  # about 500 games
_OVERHEAD = 250  # bytes of Python's own for each band


class LastBoards:
    """The game that was drawn longest ago goes first."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._boards: OrderedDict[int, tuple[Bands, int]] = OrderedDict()
        self._room = most_bytes
        self._lock = threading.Lock()

    def of(self, game_id: int) -> Bands:
        return self._boards.get(game_id, ({}, 0))[0]

    def keep(self, game_id: int, bands: Bands) -> None:
        weight = sum(len(key) + len(band.deflated) + _OVERHEAD for key, band in bands.items())
        with self._lock:
            self._room += self._boards.pop(game_id, ({}, 0))[1] - weight
            self._boards[game_id] = bands, weight
            while self._room < 0:
                self._room += self._boards.popitem(last=False)[1][1]
