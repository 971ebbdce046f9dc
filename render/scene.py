"""A picture as a list of fills and sprites, and the fast way from there to a PNG."""

import struct
import zlib

from PIL import Image

from render.palette import Sprite, palette_of
from render.sketch import Box
from render.theme import Colour, Theme, colours_of

MAX_BOARD_BYTES = 60_000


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
        image = self._painted(indent=0)
        image.putpalette(self.palette.entries)
        return image

    def png(self) -> bytes:
        """Written here, because Pillow's fixed choice of zlib's memory level is a fifth slower."""
        # A PNG row starts with its filter, and 0 is none: one more column makes them all.
        image = self._painted(indent=1)
        image.paste(0, (0, 0, 1, self.height))
        rows = image.tobytes()
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0)
        start = (
            b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"PLTE", self.palette.entries)
        )
        # Only the most crowded tables need a slower level to stay within the limit.
        for level in (3, 6, 9):
            png = start + _chunk(b"IDAT", zlib.compress(rows, level)) + _chunk(b"IEND", b"")
            if len(png) <= MAX_BOARD_BYTES:
                break
        return png

    def _painted(self, indent: int) -> Image.Image:
        size = (indent + self.width, self.height)
        image = Image.new("P", size, self.palette.index(self.colours.felt))
        for layer, (left, top, right, bottom) in self.layers:
            corners = (indent + left, top, indent + right, bottom)
            if isinstance(layer, Sprite):
                image.paste(layer.image, corners, layer.mask)
            else:
                image.paste(layer, corners)
        return image


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
