"""Who is ahead in a simultaneous game: a seat's score, and its emblem on a card it sent home."""

from collections import defaultdict
from functools import lru_cache

from render.art import sprites
from render.art.canvas import Box, Canvas, shortened
from render.art.cards import paint_symbol
from render.art.palette import Sprite, palette_of
from render.art.shapes import CROWN, SEAT_OUTLINES
from render.art.theme import NIGHT, WHITE, Theme, colours_of
from render.table.piles import Table
from render.text.language import _
from solitaire.rules.cards import Card
from solitaire.rules.moves import FOUNDATION

_BAR = 5
_COUNT_END = 93


def put_score(table: Table, seat: int, box: Box, *, lit: bool, name: str = "") -> None:
    """A seat's emblem, its cards home and a bar of them. A `lit` one is in the seat's colour."""
    scene, view = table.scene, table.view
    colours, layout = scene.colours, view.seats[seat]
    ink, ground = (NIGHT, colours.emblems[seat]) if lit else (colours.text, colours.rail)
    # Translators: On the plate of a racer who has resigned: about 5 letters.
    tag = _("OUT") if layout.is_out else name
    won = view.result is not None and view.result.winner == seat
    scene.put(_plate(seat, box.width, box.height, tag, lit, won, scene.theme), box.x, box.y)
    count = sprites.number(layout.home, ink, ground, scene.theme)
    scene.put(count, box.x + 50, box.y + (box.height - _BAR - 4 - count.image.height) // 2)
    track = Box(box.x + 51, box.bottom - _BAR - 5, box.width - 62, _BAR)
    scene.fill(track, colours.backs[seat] if lit else colours.felt)
    done = track._replace(width=track.width * layout.home // view.variant.cards)
    bar = colours.backs[seat] if scene.theme.light else colours.emblems[seat]
    scene.fill(done, WHITE if lit else bar)


def put_senders(table: Table, size: int, *, but: int | None = None) -> None:
    """On each card that has just gone home, the emblem of the seat that played it."""
    senders: defaultdict[Card, list[int]] = defaultdict(list)
    for played in table.marks.played:
        if played.cards and played.move.target == FOUNDATION:
            senders[played.cards[0]].append(played.seat)
    for card, box in table.tops():
        if senders[card] and (seat := senders[card].pop()) != but:
            sprite = _badge(seat, size, table.scene.theme)
            table.scene.centre(sprite, box.right - size // 2, box.bottom - size // 2)


@lru_cache(maxsize=96)
def _badge(seat: int, size: int, theme: Theme) -> Sprite:
    """An emblem with a dark rim, to lie on a card."""
    side = round(size * 1.4)
    canvas = Canvas(side, side)
    canvas.shape(SEAT_OUTLINES[seat], (side / 2, side / 2), size * 1.16, NIGHT)
    paint_symbol(canvas, seat, (side / 2, side / 2), size, colours_of(theme))
    return palette_of(theme).sprite(canvas)


@lru_cache(maxsize=384)
def _plate(
    seat: int, width: int, height: int, tag: str, lit: bool, won: bool, theme: Theme
) -> Sprite:
    colours = colours_of(theme)
    canvas = Canvas(width, height)
    canvas.plate((0, 0, width, height), 12, colours.emblems[seat] if lit else colours.rail)
    if lit or theme.light:
        canvas.shape(SEAT_OUTLINES[seat], (26, height / 2), 38, NIGHT)
    paint_symbol(canvas, seat, (26, height / 2), 33, colours)
    y, right = (height - _BAR - 4) / 2, width - 9
    if won:
        canvas.shape(CROWN, (right - 18, y), 32, NIGHT if lit else colours.accent)
        right -= 42
    if (room := right - _COUNT_END) > 30:
        ink = NIGHT if lit else colours.quiet
        canvas.text(shortened(tag, 13, room), (right, y), 17, ink, "r", room)
    return palette_of(theme).sprite(canvas)
