"""One fixed palette for each theme, and sprites on it. Pasting them needs no colour arithmetic."""

import math
import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count, groupby
from typing import NamedTuple

from PIL import Image

from render.art.canvas import Canvas
from render.art.theme import (
    BRONZE,
    GOLD,
    NIGHT,
    SILVER,
    SKIN,
    WHITE,
    Colour,
    Colours,
    Theme,
    blend,
    colours_of,
)

# No colour has this index, which leaves it free to mean "unchanged" in a replay's frames.
SPARE_INDEX = 255
# Shades nearer than this to another add bytes to every PNG, and nothing that the eye can see.
_NEAREST_SHADE = 16
_SMALL_MASK = 2048  # pixels
_SERIALS = count(256)  # of sprites: never used twice, and never a palette index


class Slice(NamedTuple):
    top: int
    bottom: int
    # Pillow's core images, which its `paste` takes without further ado.
    pixels: object
    mask: object | None = None


class Sprite:
    """Palette indices, cut so that a card's solid middle is copied whole, not pixel by pixel."""

    __slots__ = ("height", "serial", "slices", "width")

    def __init__(self, image: Image.Image, mask: Image.Image | None) -> None:
        """`image` has mode L, which spares each slice a palette. No mask is a solid rectangle."""
        self.width, self.height = image.size
        self.serial = next(_SERIALS)
        self.slices = tuple(_sliced(image, mask)) if mask else (Slice(0, self.height, image.im),)


def _sliced(image: Image.Image, mask: Image.Image) -> Iterator[Slice]:
    width, pixels, top = image.width, mask.convert("L").tobytes(), 0
    solid = (0 not in pixels[y * width : (y + 1) * width] for y in range(image.height))
    for is_solid, rows in groupby(solid):
        bottom = top + len(list(rows))
        box = (0, top, width, bottom)
        yield Slice(top, bottom, image.crop(box).im, None if is_solid else _kept(mask.crop(box)))
        top = bottom


def _kept(mask: Image.Image) -> object:
    """All cards of a size have the same corners, so small masks are shared."""
    if mask.width * mask.height > _SMALL_MASK:
        return mask.im
    return _shared_mask(mask.size, mask.tobytes())


@lru_cache(maxsize=256)
def _shared_mask(size: tuple[int, int], bits: bytes) -> object:
    return Image.frombytes("1", size, bits).im


class Palette:
    def __init__(self, colours: Colours) -> None:
        pairs = list(_neighbours(colours))
        entries = list(dict.fromkeys(colour for pair in pairs for colour in pair))
        for one, other in pairs:
            for share in (0.2, 0.4, 0.6, 0.8):
                shade = blend(one, other, share)
                if all(math.dist(shade, entry) >= _NEAREST_SHADE for entry in entries):
                    entries.append(shade)
        self.entries = bytes(value for entry in entries[:SPARE_INDEX] for value in entry)
        self._model = Image.new("P", (1, 1))
        self._model.putpalette(self.entries)
        # Pillow keeps a lookup table on the model and fills it as it goes, without the GIL.
        self._lock = threading.Lock()
        self._indices: dict[Colour, int] = {}

    def index(self, colour: Colour) -> int:
        """Found the way a sprite's pixels are, so that a fill and a sprite meet without a seam."""
        if colour not in self._indices:
            self._indices[colour] = self._indexed(Image.new("RGB", (1, 1), colour)).tobytes()[0]
        return self._indices[colour]

    def sprite(self, canvas: Canvas, height: int | None = None) -> Sprite:
        """Of the whole canvas, or of as much of its top as is given."""
        return Sprite(*self.flatten(canvas, height))

    def flatten(
        self, canvas: Canvas, height: int | None = None
    ) -> tuple[Image.Image, Image.Image | None]:
        """A canvas's palette indices, and its mask if it has no ground."""
        image = canvas.crisp_image().crop((0, 0, canvas.width, height or canvas.height))
        if image.mode == "RGB":
            return self._indexed(image), None
        mask = image.getchannel("A").convert("1", dither=Image.Dither.NONE)
        return self._indexed(image.convert("RGB")), mask

    def _indexed(self, image: Image.Image) -> Image.Image:
        with self._lock:
            indexed = image.quantize(palette=self._model, dither=Image.Dither.NONE)
        return Image.frombytes("L", image.size, indexed.tobytes())


@cache
def palette_of(theme: Theme) -> Palette:
    return Palette(colours_of(theme))


def _neighbours(colours: Colours) -> Iterator[tuple[Colour, Colour]]:
    """Colours that touch, and so need the shades between them. The most important come first."""
    for ink, paper, robe in zip(colours.inks, colours.papers, colours.robes, strict=True):
        yield from ((paper, ink), (paper, colours.edge), (paper, robe), (robe, GOLD))
    for ground in (colours.felt, colours.rail, colours.shade):
        yield from ((ground, colours.text), (ground, colours.quiet), (ground, colours.accent))
    for seat, back in zip(colours.seats, colours.backs, strict=True):
        yield from ((back, WHITE), (seat, WHITE), (seat, NIGHT), (seat, colours.rail))
    for mark in (colours.last, colours.hint, colours.picked):
        yield mark, colours.casing
    yield colours.felt, colours.emboss
    yield from ((WHITE, GOLD), (GOLD, BRONZE), (SKIN, BRONZE), (SKIN, NIGHT), (SILVER, WHITE))
