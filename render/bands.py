"""The fast way from a scene to a PNG: in bands, of which a move redraws those that it touched."""

import struct
import threading
from bisect import bisect_left, bisect_right
from collections import OrderedDict
from collections.abc import Sequence
from itertools import groupby, pairwise

from PIL import Image

from render.art.scene import Scene, paint_layers
from render.png import Band, join_bands, pack_band, png_size

MAX_BOARD_BYTES = 60_000
_KEPT_BYTES = 22_000_000  # about 500 games
_OVERHEAD = 250  # bytes of Python's own for each band
_KEY = struct.Struct("q4h")

# A key spells out all that is drawn in its band.
Bands = dict[bytes, Band]


class LastBoards:
    """The bands of each game's last board. The game that was drawn longest ago goes first."""

    def __init__(self, most_bytes: int) -> None:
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


_LAST = LastBoards(_KEPT_BYTES)
_CANVAS = threading.local()


def encode(scene: Scene, game_id: int | None) -> bytes:
    keys, edges = _keys(scene), [*scene.cuts, scene.height]
    kept = {} if game_id is None else _LAST.of(game_id)
    bands: list[Band] = []
    for is_kept, group in groupby(keys, kept.__contains__):
        run = list(group)
        if is_kept:
            bands += (kept[key] for key in run)
        else:
            bands += map(pack_band, _rows(scene, edges[len(bands) :][: len(run) + 1]))
    if png_size(bands, scene.entries) > MAX_BOARD_BYTES:
        _squeeze(scene, edges, bands)
    if game_id is not None:
        _LAST.keep(game_id, dict(zip(keys, bands, strict=True)))
    return join_bands(bands, scene.width, scene.height, scene.entries)


def _squeeze(scene: Scene, edges: Sequence[int], bands: list[Band]) -> None:
    """A crowded table has its largest bands compressed harder, until it is within the limit."""
    for index, band in sorted(enumerate(bands), key=lambda one: -len(one[1].deflated)):
        if not band.thorough and png_size(bands, scene.entries) > MAX_BOARD_BYTES:
            bands[index] = pack_band(_rows(scene, edges[index : index + 2])[0], thorough=True)


def _keys(scene: Scene) -> list[bytes]:
    cuts = scene.cuts
    keys = [[_KEY.pack(scene.felt, scene.width, scene.height, top, 0)] for top in cuts]
    for paint, left, top, right, bottom in scene.layers:
        key = _KEY.pack(paint if isinstance(paint, int) else paint.serial, left, top, right, bottom)
        for band in keys[bisect_right(cuts, top, 1) - 1 : bisect_left(cuts, bottom)]:
            band.append(key)
    return list(map(b"".join, keys))


def _rows(scene: Scene, edges: Sequence[int]) -> list[memoryview]:
    """The bands between these edges, painted in one go. They last until the thread's next call."""
    # A PNG row starts with its filter, and 0 is none: one more column on the left makes them all.
    top, width, height = edges[0], scene.width + 1, edges[-1] - edges[0]
    if len(getattr(_CANVAS, "pixels", b"")) < width * height:
        _CANVAS.pixels = memoryview(bytearray(width * scene.height))
    pixels = _CANVAS.pixels
    image = Image.frombuffer("L", (width, height), pixels, "raw", "L", 0, 1)
    image.im.paste(scene.felt, (0, 0, width, height))
    paint_layers(image, -1, top, scene.layers)
    image.im.paste(0, (0, 0, 1, height))
    return [pixels[(start - top) * width : (end - top) * width] for start, end in pairwise(edges)]
