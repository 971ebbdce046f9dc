"""The deck in strips, for the live table's page to cut its cards from."""

import io

from PIL import Image

from render.art.cards import FULL, back, face
from render.art.theme import Theme, colours_of
from solitaire.rules.cards import DECK, SUIT_CODES

# One sheet for all would be no smaller, and take four times the memory to compress.
STRIPS = (*SUIT_CODES, "backs")
SCALES = (2, 4)  # the page takes the smallest that it need not enlarge
_SMOOTHING = 3


def deck_strip(theme: Theme, scale: int, name: str) -> bytes:
    """A WebP of a suit from Ace to King, or of the two seats' backs."""
    colours, zoom = colours_of(theme), scale * _SMOOTHING
    if name == "backs":
        canvases = (back(seat, FULL, colours, zoom) for seat in (0, 1))
    else:
        suit = SUIT_CODES.index(name)
        canvases = (face(card, FULL, colours, zoom) for card in DECK if card.suit == suit)
    images = [canvas.sheet.reduce(_SMOOTHING) for canvas in canvases]
    width, height = images[0].size
    # The page rounds the corners. With the rim's colour behind them, no neighbour bleeds in.
    strip = Image.new("RGB", (len(images) * width, height), colours.edge)
    for place, image in enumerate(images):
        strip.paste(image, (place * width, 0), image)
    file = io.BytesIO()
    strip.save(file, "WEBP", lossless=True, quality=40, method=2)
    return file.getvalue()
