"""A picture as a list of fills and sprites."""

from collections.abc import Iterable, Sequence

from PIL import Image

from render.art.canvas import Box
from render.art.palette import Sprite, palette_of
from render.art.theme import Colour, Theme, colours_of

# A sprite or a palette index, and its left, top, right and bottom.
Layer = tuple[Sprite | int, int, int, int, int]


class Scene:
    def __init__(self, width: int, height: int, theme: Theme, cuts: Sequence[int]) -> None:
        """`cuts` are the tops of the picture's bands, from 0: see `render.bands`."""
        self.width, self.height, self.theme, self.cuts = width, height, theme, cuts
        self.colours = colours_of(theme)
        self.palette = palette_of(theme)
        self.entries = self.palette.entries  # and then those of the tints
        self.felt = self.palette.index(self.colours.felt)
        self.layers: list[Layer] = []  # lowest first
        self._untinted: dict[Sprite | int, int] = {}

    def fill(self, box: Box, colour: Colour) -> None:
        self.layers.append((self.palette.index(colour), box.x, box.y, box.right, box.bottom))

    def tint(self, colour: Colour, *boxes: Box) -> None:
        """A fill with a palette entry of its own: in another colour, its pixels are the same."""
        own, usual = len(self.entries) // 3, self.palette.index(colour)
        self.entries += self.entries[3 * usual : 3 * usual + 3]
        self._untinted[own] = usual
        self.layers += ((own, x, y, x + width, y + height) for x, y, width, height in boxes)

    def put(self, sprite: Sprite, x: int, y: int) -> None:
        self.layers.append((sprite, x, y, x + sprite.width, y + sprite.height))

    def centre(self, sprite: Sprite, x: int, y: int) -> Box:
        width, height = sprite.width, sprite.height
        box = Box(x - width // 2, y - height // 2, width, height)
        self.put(sprite, box.x, box.y)
        return box

    def image(self) -> Image.Image:
        """On the theme's palette alone, which the frames of a replay share."""
        image = Image.new("L", (self.width, self.height), self.felt)
        layers = ((self._untinted.get(one[0], one[0]), *one[1:]) for one in self.layers)
        paint_layers(image, 0, 0, layers)
        image.putpalette(self.palette.entries)
        return image


def paint_layers(image: Image.Image, x: int, y: int, layers: Iterable[Layer]) -> None:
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
