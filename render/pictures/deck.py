"""The pictures of the live table's page: the deck in strips to cut its cards from, and its icon."""

import io

from PIL import Image

from render.art.canvas import Canvas, png_of
from render.art.cards import FULL, back, face, face_with_pips
from render.art.theme import PLAIN, Theme, colours_of
from solitaire.rules.cards import ACE, DECK, SUIT_CODES

BACKS = ("blue", "orange", "purple", "green", "red", "gold")  # those of the six seats
# One sheet for all would be no smaller, and take four times the memory to compress.
STRIPS = (
    *((kind, suit) for kind in ("cards", "pips") for suit in SUIT_CODES),
    *(("back", colour) for colour in BACKS),
)
SCALES = (2, 3)  # the second is enough for the largest cards, at twice the pixel density
_SMOOTHING = 3


def deck_strip(theme: Theme, scale: int, kind: str, name: str) -> bytes:
    """A WebP of a suit from Ace to King, or of one back."""
    colours, zoom = colours_of(theme), scale * _SMOOTHING
    cards = [card for card in DECK if SUIT_CODES[card.suit] == name]
    if kind == "back":
        canvases = iter([back(BACKS.index(name), FULL, colours, zoom)])
    elif kind == "pips":
        canvases = (face_with_pips(card, colours, zoom) for card in cards)
    else:
        canvases = (face(card, FULL, colours, zoom) for card in cards)
    images = [canvas.sheet.reduce(_SMOOTHING) for canvas in canvases]
    width, height = images[0].size
    # The page rounds the corners. With the rim's colour behind them, no neighbour bleeds in.
    strip = Image.new("RGB", (len(images) * width, height), colours.edge)
    for place, image in enumerate(images):
        strip.paste(image, (place * width, 0), image)
    file = io.BytesIO()
    # Fewer shades along the edges save a sixth of the size.
    strip.quantize(256, Image.Quantize.FASTOCTREE).save(
        file, "WEBP", lossless=True, quality=40, method=2
    )
    return file.getvalue()


def icon(size: int) -> bytes:
    """Two Aces on felt. A launcher may cut it to a circle, so they keep to the middle."""
    colours, zoom = colours_of(PLAIN), 6
    canvas = Canvas(192, 192, colours.felt, zoom)
    spade, heart = [card for card in DECK if card.rank == ACE][:2]
    for card, x, degrees in ((heart, 79, -13), (spade, 111, 10)):
        canvas.lay(face(card, FULL, colours, zoom), (x, 96), degrees, 0.8)
    return png_of(canvas.sheet.resize((size, size), Image.Resampling.LANCZOS).quantize(128))
