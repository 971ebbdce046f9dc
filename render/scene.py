"""A picture as a list of fills and sprites, and the fast way from there to a PNG."""

import io

from PIL import Image

from render.palette import Sprite, palette_of
from render.sketch import Box
from render.theme import Colour, Theme, colours_of


class Scene:
    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.colours = colours_of(theme)
        self.palette = palette_of(theme)
        # What goes on the felt, lowest first: a sprite or a palette index, and its corners.
        self.layers: list[tuple[Sprite | int, tuple[int, int, int, int]]] = []

    def fill(self, box: Box, colour: Colour) -> None:
        self.layers.append((self.palette.index(colour), (box.x, box.y, box.right, box.bottom)))

    def put(self, sprite: Sprite, x: int, y: int) -> None:
        width, height = sprite.size
        self.layers.append((sprite, (x, y, x + width, y + height)))

    def centre(self, sprite: Sprite, x: int, y: int) -> Box:
        width, height = sprite.size
        box = Box(x - width // 2, y - height // 2, width, height)
        self.put(sprite, box.x, box.y)
        return box

    def image(self) -> Image.Image:
        image = Image.new("P", (self.width, self.height), self.palette.index(self.colours.felt))
        for layer, corners in self.layers:
            if isinstance(layer, Sprite):
                image.paste(layer.image, corners, layer.mask)
            else:
                image.paste(layer, corners)
        image.putpalette(self.palette.entries)
        return image

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image().save(file, "PNG", compress_level=2)
        return file.getvalue()
