"""A picture as a list of fills and sprites, and the fast way from there to a PNG."""

import struct
import threading
from collections.abc import Iterable
from itertools import groupby

from PIL import Image

from render.bands import LastBoards
from render.palette import Sprite, palette_of
from render.png import join_bands, pack_band, png_size
from render.sketch import Box
from render.theme import Colour, Theme, colours_of

MAX_BOARD_BYTES = 60_000
# Half the rail of a solo board, so that a draw changes two bands and no more.
_BAND_HEIGHT = 58
_KEY = struct.Struct("q4h")
_LAST = LastBoards()
_CANVAS = threading.local()

# A sprite or a palette index, and its left, top, right and bottom.
Layer = tuple[Sprite | int, int, int, int, int]


class Scene:
    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.colours = colours_of(theme)
        self.palette = palette_of(theme)
        self.felt = self.palette.index(self.colours.felt)
        self.layers: list[Layer] = []  # lowest first

    def fill(self, box: Box, colour: Colour) -> None:
        self.layers.append((self.palette.index(colour), box.x, box.y, box.right, box.bottom))

    def put(self, sprite: Sprite, x: int, y: int) -> None:
        self.layers.append((sprite, x, y, x + sprite.width, y + sprite.height))

    def centre(self, sprite: Sprite, x: int, y: int) -> Box:
        width, height = sprite.width, sprite.height
        box = Box(x - width // 2, y - height // 2, width, height)
        self.put(sprite, box.x, box.y)
        return box

    def image(self) -> Image.Image:
        image = Image.new("L", (self.width, self.height), self.felt)
        _paint(image, 0, 0, self.layers)
        image.putpalette(self.palette.entries)
        return image

    def png(self, game_id: int | None = None) -> bytes:
        """Bands that the game's last board had too are not drawn again."""
        tops = range(0, self.height, _BAND_HEIGHT)
        keys = self._keys(tops)
        bands = {} if game_id is None else _LAST.of(game_id)
        bands = {key: bands[key] for key in keys if key in bands}
        for is_kept, run in groupby(range(len(keys)), lambda index: keys[index] in bands):
            if not is_kept:
                indices = list(run)
                for index, rows in zip(indices, self._rows(indices), strict=True):
                    bands[keys[index]] = pack_band(rows)
        # A crowded table has its largest bands compressed harder, until it is within the limit.
        excess = png_size(bands.values(), self.palette.entries) - MAX_BOARD_BYTES
        for index, key in sorted(enumerate(keys), key=lambda one: -len(bands[one[1]].deflated)):
            if excess > 0 and not bands[key].thorough:
                quick, bands[key] = bands[key], pack_band(self._rows([index])[0], thorough=True)
                excess -= len(quick.deflated) - len(bands[key].deflated)
        if game_id is not None:
            _LAST.keep(game_id, bands)
        return join_bands([bands[key] for key in keys], self.width, self.height, self.palette.entries)

    def _keys(self, tops: range) -> list[bytes]:
        keys = [[_KEY.pack(self.felt, self.width, self.height, top, 0)] for top in tops]
        for paint, left, top, right, bottom in self.layers:
            key = _KEY.pack(
                paint if isinstance(paint, int) else paint.serial, left, top, right, bottom
            )
            for band in keys[max(0, top) // _BAND_HEIGHT : (bottom - 1) // _BAND_HEIGHT + 1]:
                band.append(key)
        return list(map(b"".join, keys))

    def _rows(self, indices: list[int]) -> list[memoryview]:
        """Neighbouring bands, painted in one go. They last until this thread paints again."""
        top = indices[0] * _BAND_HEIGHT
        # A PNG row starts with its filter, and 0 is none: one more column on the left makes all.
        width, height = self.width + 1, min(len(indices) * _BAND_HEIGHT, self.height - top)
        if len(getattr(_CANVAS, "pixels", b"")) < width * height:
            _CANVAS.pixels = memoryview(bytearray(width * self.height))
        pixels = _CANVAS.pixels[: width * height]
        image = Image.frombuffer("L", (width, height), pixels, "raw", "L", 0, 1)
        image.im.paste(self.felt, (0, 0, width, height))
        _paint(image, -1, top, self.layers)
        image.im.paste(0, (0, 0, 1, height))
        size = width * _BAND_HEIGHT
        return [pixels[start : start + size] for start in range(0, len(pixels), size)]


def _paint(image: Image.Image, x: int, y: int, layers: Iterable[Layer]) -> None:
    """`x` and `y` are where the image's corner lies in the scene."""
    # `Image.paste` spends longer on checking its arguments than its core does on a card.
    paste, end = image.im.paste, y + image.height
    for paint, left, top, right, bottom in layers:
        if bottom <= y or top >= end:
            continue
        left, top, right = left - x, top - y, right - x
        if isinstance(paint, int):
            paste(paint, (left, top, right, bottom - y))
            continue
        for start, stop, rows, mask in paint.slices:
            if mask is not None:
                paste(rows, (left, top + start, right, top + stop), mask)
            else:
                paste(rows, (left, top + start, right, top + stop))
