"""The Jack, the Queen and the King, as busts on a grid: x from -50 to 50, y from -100 up to 0."""

from render.art.canvas import Canvas
from render.art.shapes import SUIT_OUTLINES, Outline, Point, mirrored, path
from render.art.theme import BRONZE, GOLD, NIGHT, SILVER, SKIN, WHITE, Colour, Colours
from solitaire.rules.cards import Card

_ROBE = mirrored("0,-36; 14,-36; 30,-32 46,-26 48,0; 0,0")
_FACE = mirrored("0,-76; 17,-76; 19,-56 16,-37 0,-36")
_LIPS = (200, 22, 44)


class _Bust:
    def __init__(self, canvas: Canvas, foot: Point, size: float) -> None:
        self._canvas, self._foot, self._size = canvas, foot, size

    def fill(self, outline: Outline, colour: Colour) -> None:
        self._canvas.shape(outline, self._foot, self._size, colour)

    def line(self, outline: Outline, colour: Colour, width: float) -> None:
        self._canvas.stroke(outline, self._foot, self._size, colour, width * self._size / 100)

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._canvas.disc(self._point(x, y), radius * self._size / 100, colour)

    def dots(self, x: float, y: float, radius: float, colour: Colour) -> None:
        """One on either side."""
        self.dot(x, y, radius, colour)
        self.dot(-x, y, radius, colour)

    def pip(self, suit: int, y: float, size: float, colour: Colour) -> None:
        self._canvas.shape(SUIT_OUTLINES[suit], self._point(0, y), size * self._size / 100, colour)

    def face(self) -> None:
        self.fill(_FACE, SKIN)
        self.dots(7.5, -59, 2.5, NIGHT)
        self.line(path("0,-57; 2,-51; -1,-50.5"), BRONZE, 1.2)

    def _point(self, x: float, y: float) -> Point:
        return self._foot[0] + x * self._size / 100, self._foot[1] + y * self._size / 100


def paint_court(canvas: Canvas, card: Card, foot: Point, size: float, colours: Colours) -> None:
    """Paint a figure `size` tall that stands on `foot`."""
    paint = (_jack, _queen, _king)[card.rank - 11]
    paint(_Bust(canvas, foot, size), card, colours.robes[card.suit])


def _jack(bust: _Bust, card: Card, robe: Colour) -> None:
    bust.fill(path("6,-80; 14,-100 34,-102 48,-96; 42,-84 28,-76 6,-80"), GOLD)
    bust.line(path("10,-81; 22,-90 32,-94 42,-95"), BRONZE, 1.4)
    bust.fill(mirrored("0,-76; 20,-76; 24,-62 22,-54 27,-47; 25,-39 14,-40 0,-42"), BRONZE)
    bust.fill(_ROBE, robe)
    for side in (-1, 1):
        bust.line(path(f"{27 * side},-29; {31 * side},0"), GOLD, 4.5)
    bust.fill(mirrored("0,-40; 13,-40; 22,-33; 11,-23; 0,-31"), SILVER)
    bust.face()
    bust.line(path("-5,-45; -2,-42.5 3,-42.5 6,-46"), _LIPS, 1.8)
    bust.fill(path("-21,-70; -40,-76 -28,-94 0,-92; 18,-91 28,-82 21,-70"), robe)
    bust.fill(path("-21,-73; 21,-76; 21,-69; -21,-66"), GOLD)
    bust.pip(card.suit, -12, 18, WHITE)


def _queen(bust: _Bust, card: Card, robe: Colour) -> None:
    hair = BRONZE if card.red else NIGHT
    bust.fill(mirrored("0,-82; 24,-82 25,-62 26,-52; 27,-44 36,-38 30,-26; 0,-26"), hair)
    bust.fill(mirrored("0,-32; 14,-32; 28,-29 42,-24 45,0; 0,0"), robe)
    bust.fill(mirrored("0,-33; 21,-31; 19,-22 8,-17 0,-17"), GOLD)
    bust.fill(mirrored("0,-42; 6,-42; 6,-34 10,-33 15,-31; 13,-25 6,-22 0,-22"), SKIN)
    bust.face()
    bust.fill(mirrored("0,-73; 5,-66 13,-66 19,-57; 21,-77; 0,-80"), hair)
    bust.fill(mirrored("0,-45.5; 2,-47; 5.5,-45; 3,-41.5 1,-41.5 0,-41.5"), _LIPS)
    bust.dots(18.5, -47, 2.6, GOLD)
    bust.fill(mirrored("0,-95; 6,-84; 12,-91; 15,-82; 24,-87; 18,-73; 12,-76 6,-77 0,-77"), GOLD)
    bust.dot(0, -96, 3.2, robe)
    bust.dots(12, -92, 2.6, robe)
    bust.dots(24, -88, 2.6, robe)
    bust.pip(card.suit, -9, 14, WHITE)
    for x, y in ((29, -17), (33, -7)):
        bust.dots(x, y, 2.4, GOLD)


def _king(bust: _Bust, card: Card, robe: Colour) -> None:
    bust.fill(mirrored("0,-76; 21,-76; 24,-64 29,-52 27,-42; 22,-36 10,-38 0,-38"), SILVER)
    bust.fill(_ROBE, robe)
    bust.fill(mirrored("0,-37; 15,-37; 31,-32; 29,-18 24,-8 22,0; 12,0; 13,-18; 0,-22"), GOLD)
    for x, y in ((23, -27), (20, -17), (18, -7)):
        bust.dots(x, y, 2, robe)
    bust.face()
    bust.fill(mirrored("0,-49; 6,-52 12,-46 18,-56; 21,-36 10,-26 0,-19"), SILVER)
    bust.fill(mirrored("0,-50; 6,-53 10,-47 16,-47; 12,-41 4,-43 0,-46"), WHITE)
    bust.fill(mirrored("0,-44; 4,-43; 0,-40"), _LIPS)
    bust.fill(mirrored("0,-92; 12,-93 20,-86 19,-74; 0,-74"), robe)
    bust.fill(mirrored("0,-97; 11,-81; 26,-94; 21,-68; 0,-68"), GOLD)
    bust.line(path("-21,-69; 21,-69"), BRONZE, 3)
    bust.dot(0, -97, 3.4, GOLD)
    bust.dots(26, -94, 3.4, GOLD)
    bust.dot(0, -78, 3.4, robe)
    bust.pip(card.suit, -9, 15, WHITE)
