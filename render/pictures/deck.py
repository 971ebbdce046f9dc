"""The whole deck on one sheet, for the live table's page to cut its cards from."""

import io

from PIL import Image

from render.art.canvas import Canvas
from render.art.cards import FULL, back, face
from render.art.theme import Theme, colours_of
from solitaire.rules.cards import DECK, KING

SCALES = (2, 4)  # the page takes the smallest that it need not enlarge
_SMOOTHING = 3


def deck_sheet(theme: Theme, scale: int) -> bytes:
    """A WebP with a row for each suit, from Ace to King. A last file holds the two backs."""
    colours, zoom = colours_of(theme), scale * _SMOOTHING
    width, height = FULL.width * scale, FULL.height * scale
    # The page rounds the corners. With the rim's colour behind them, no neighbour bleeds in.
    sheet = Image.new("RGB", ((KING + 1) * width, 4 * height), colours.edge)

    def put(canvas: Canvas, file: int, row: int) -> None:
        image = canvas.sheet.reduce(_SMOOTHING)
        sheet.paste(image, (file * width, row * height), image)

    for card in DECK:
        put(face(card, FULL, colours, zoom), card.rank - 1, card.suit)
    for seat in (0, 1):
        put(back(seat, FULL, colours, zoom), KING, seat)
    file = io.BytesIO()
    sheet.save(file, "WEBP", lossless=True, quality=40, method=2)
    return file.getvalue()
