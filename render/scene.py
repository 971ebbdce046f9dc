"""A picture as a list of fills and sprites, and the fast way from there to a PNG."""

import struct
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from render.bands import KeptBands
from render.palette import Sprite, palette_of
from render.png import Band, join_bands, pack_band
from render.sketch import Box
from render.theme import Colour, Theme, colours_of

MAX_BOARD_BYTES = 60_000
# Half the rail of a solo board, so that a draw changes two bands and no more.
_BAND_HEIGHT = 58
_KEY = struct.Struct("q4h")
_KEPT = KeptBands()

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
        image = _painted(Box(0, 0, self.width, self.height), self.felt, self.layers)
        image.putpalette(self.palette.entries)
        return image

    def png(self) -> bytes:
        tops = range(0, self.height, _BAND_HEIGHT)
        shares: list[list[Layer]] = [[] for _ in tops]
        keys = [[_KEY.pack(self.felt, self.width, self.height, top, 0)] for top in tops]
        for layer in self.layers:
            paint, left, top, right, bottom = layer
            key = _KEY.pack(
                paint if isinstance(paint, int) else paint.serial, left, top, right, bottom
            )
            first, last = max(0, top) // _BAND_HEIGHT, (bottom - 1) // _BAND_HEIGHT
            for index in range(first, min(last + 1, len(tops))):
                shares[index].append(layer)
                keys[index].append(key)

        def band(index: int, thorough: bool) -> Band:
            top, layers = tops[index], shares[index]
            height = min(_BAND_HEIGHT, self.height - top)
            if not layers:
                return _bare_band(self.width, height, self.felt)
            key = b"".join((*keys[index], b"!" * thorough))
            if (found := _KEPT.get(key)) is None:
                found = _band(self.width, top, height, self.felt, layers, thorough)
                _KEPT.keep(key, found)
            return found

        bands = [band(index, thorough=False) for index in range(len(tops))]
        png = join_bands(bands, self.width, self.height, self.palette.entries)
        # A crowded table has its largest bands compressed harder, until it is within the limit.
        for index in sorted(range(len(tops)), key=lambda index: -len(bands[index].deflated)):
            if len(png) <= MAX_BOARD_BYTES:
                break
            bands[index] = band(index, thorough=True)
            png = join_bands(bands, self.width, self.height, self.palette.entries)
        return png


def forget_bands() -> None:
    """Have the next board drawn from scratch, for a benchmark. Sprites and bare felt stay."""
    _KEPT.clear()


def _band(
    width: int, top: int, height: int, felt: int, layers: Iterable[Layer], thorough: bool
) -> Band:
    # A PNG row starts with its filter, and 0 is none: one more column on the left makes them all.
    image = _painted(Box(-1, top, width + 1, height), felt, layers)
    image.paste(0, (0, 0, 1, height))
    return pack_band(image.tobytes(), thorough)


@lru_cache(maxsize=128)
def _bare_band(width: int, height: int, felt: int) -> Band:
    return _band(width, 0, height, felt, (), thorough=True)


def _painted(part: Box, felt: int, layers: Iterable[Layer]) -> Image.Image:
    x, y, width, height = part
    image = Image.new("L", (width, height), felt)
    # `Image.paste` spends longer on checking its arguments than its core does on a card.
    paste = image.im.paste
    for paint, left, top, right, bottom in layers:
        left, top, right = left - x, top - y, right - x
        if not isinstance(paint, Sprite):
            paste(paint, (left, top, right, bottom - y))
            continue
        for start, stop, rows, mask in paint.slices:
            if top + stop <= 0 or top + start >= height:
                continue
            if mask is not None:
                paste(rows, (left, top + start, right, top + stop), mask)
            else:
                paste(rows, (left, top + start, right, top + stop))
    return image
