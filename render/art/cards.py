"""The faces and backs of the cards."""

from typing import NamedTuple

from render.art.canvas import Canvas, text_width
from render.art.courts import paint_court
from render.art.shapes import SEAT_OUTLINES, SPARKLE, SUIT_OUTLINES, Point, star, turned
from render.art.theme import GOLD, WHITE, Colour, Colours, blend
from solitaire.rules.cards import ACE, Card, rank_label


class Cut(NamedTuple):
    """A card's size."""

    width: int
    height: int


FULL = Cut(90, 120)
SMALL = Cut(72, 96)  # on the rail
SQUAT = Cut(90, 64)  # the last card of a crowded column
TILE = Cut(76, 64)  # one of the many foundations of a race

RADIUS = 8
_INDEX_HEIGHT = 24
_INDEX_MIDDLE = 17
_BODY_TOP = 34
# How far down the pips of each rank lie, in sixths: those at both sides, and those in the middle.
_PIPS = {
    2: ((), (0.6, 5.4)),
    3: ((), (0, 3, 6)),
    4: ((0.4, 5.6), ()),
    5: ((0.4, 5.6), (3,)),
    6: ((0, 3, 6), ()),
    7: ((0, 3, 6), (1.5,)),
    8: ((0, 3, 6), (1.5, 4.5)),
    9: ((0, 2, 4, 6), (3,)),
    10: ((0, 2, 4, 6), (1, 5)),
}


def blank(cut: Cut, paper: Colour, colours: Colours, zoom: int = 3) -> Canvas:
    canvas = Canvas(*cut, zoom=zoom)
    canvas.plate((0, 0, *cut), RADIUS, paper, colours.edge)
    return canvas


def paint_index(canvas: Canvas, card: Card, colours: Colours) -> None:
    """Rank and suit share the top strip, which is all that shows of a covered card."""
    ink = colours.inks[card.suit]
    margin = 4 if canvas.width < FULL.width else 7
    x: float = margin - (card.rank == 10)
    for letter in rank_label(card.rank):
        canvas.text(letter, (x, _INDEX_MIDDLE), _INDEX_HEIGHT, ink, "l")
        x += text_width(letter, _INDEX_HEIGHT) - 2
    canvas.shape(SUIT_OUTLINES[card.suit], (canvas.width - margin - 13, _INDEX_MIDDLE), 26, ink)


def face(card: Card, cut: Cut, colours: Colours, zoom: int = 3) -> Canvas:
    ink, pip = colours.inks[card.suit], SUIT_OUTLINES[card.suit]
    canvas = blank(cut, colours.papers[card.suit], colours, zoom)
    paint_index(canvas, card, colours)
    room = cut.height - _BODY_TOP
    middle = (cut.width / 2, _BODY_TOP + room / 2 - 2)
    if cut in (SQUAT, TILE):
        canvas.shape(pip, middle, room - 8, ink)
    elif card.rank > 10:
        paint_court(canvas, card, (cut.width / 2, cut.height - 1), room - 3, colours)
    elif card.rank == ACE:
        canvas.shape(star(16, 0.84), middle, room * 0.9, GOLD)
        canvas.disc(middle, room * 0.345, colours.papers[card.suit])
        canvas.shape(pip, middle, room * 0.47, ink)
    else:
        canvas.shape(pip, middle, room * 0.68, ink)
    return canvas


def face_with_pips(card: Card, colours: Colours, zoom: int) -> Canvas:
    """For a card that is shown large: as many pips as its rank, the lower ones upside down."""
    if card.rank not in _PIPS:
        return face(card, FULL, colours, zoom)
    canvas = blank(FULL, colours.papers[card.suit], colours, zoom)
    paint_index(canvas, card, colours)
    sides, middle = _PIPS[card.rank]
    size = 18 if card.rank > 8 else 21 if card.rank > 5 else 23
    top, bottom = _BODY_TOP + 2 + size // 2, FULL.height - 7 - size // 2
    for x, sixths in ((24, sides), (45, middle), (66, sides)):
        for down in sixths:
            pip = turned(SUIT_OUTLINES[card.suit], 180 * (down > 3))
            y = round(top + (bottom - top) * down / 6)
            canvas.shape(pip, (x, y), size, colours.inks[card.suit])
    return canvas


def back(seat: int, cut: Cut, colours: Colours, zoom: int = 3) -> Canvas:
    """Strewn with the seat's symbol, so that the two decks differ in more than colour."""
    canvas = blank(cut, WHITE, colours, zoom)
    canvas.plate((3, 3, cut.width - 6, cut.height - 6), RADIUS - 3, colours.backs[seat])
    tint = blend(colours.backs[seat], WHITE, 0.4)
    x, y = cut.width / 2, cut.height / 2
    across, down = int(x - 11) // 8, int(y - 11) // 8
    for row in range(-down, down + 1):
        for file in range(-across, across + 1):
            if (row + file) % 2 == 0:
                outline = SPARKLE if row % 2 else SEAT_OUTLINES[seat]
                canvas.shape(outline, (x + 8 * file, y + 8 * row), 8, tint)
    canvas.shape(SEAT_OUTLINES[seat], (x, y), cut.width * 0.66, colours.backs[seat])
    paint_symbol(canvas, seat, (x, y), cut.width * 0.52, colours)
    return canvas


def paint_symbol(canvas: Canvas, seat: int, centre: Point, size: float, colours: Colours) -> None:
    """A seat's emblem, as its emoji shows it."""
    canvas.shape(SEAT_OUTLINES[seat], centre, size, WHITE)
    canvas.shape(SEAT_OUTLINES[seat], centre, size * 0.84, colours.emblems[seat])
