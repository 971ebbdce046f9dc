"""The board of a match: a layout above, a layout below, and the foundations between them."""

from functools import lru_cache

from render.art.canvas import Box, Canvas
from render.art.cards import FULL, SMALL, paint_symbol
from render.art.palette import Sprite, palette_of
from render.art.scene import Scene
from render.art.shapes import ARROW, CROWN, SEAT_OUTLINES, turned
from render.art.theme import NIGHT, Theme, colours_of
from render.table.marks import Marks
from render.table.piles import PITCH, Table, fan_pile, foundations_width
from render.text.language import _, pgettext
from solitaire.rules.moves import WASTE
from solitaire.rules.view import View

_HALF, _RAIL = 382, 116
_SIDE = 148  # the strip with a seat's count, stock and waste
_RIM = 7
MATCH_SIZE = (_SIDE + 7 * PITCH + 8, 2 * _HALF + _RAIL)


def lay_match(view: View, marks: Marks, theme: Theme) -> Table:
    scene = Scene(*MATCH_SIZE, theme)
    table = Table(scene, view, marks)
    lit = view.result.winner if view.result else view.turn
    scene.fill(Box(0, _HALF, scene.width, _RAIL), scene.colours.rail)
    for seat in (0, 1):
        _put_half(table, seat, lit)
    x = _SIDE + (scene.width - _SIDE + 12 - foundations_width(view)) // 2
    table.put_foundations(x, _HALF + (_RAIL - SMALL.height) // 2)
    over = view.result is not None
    if lit is None:
        # Translators: On a small sign: about 9 letters. DRAWN is a tie.
        words = _("NO RESULT") if marks.void else _("DRAWN")
    else:
        # Translators: On a small sign by a player's emblem: about 8 letters.
        words = _("WINS") if over else _("TO PLAY")
    scene.put(_signpost(words, lit, over, theme), 0, _HALF)
    return table


def _put_half(table: Table, seat: int, lit: int | None) -> None:
    """The seat on turn, or the winner, has the bright felt and a rim in its colour."""
    scene, view = table.scene, table.view
    colours, top = scene.colours, seat * (_HALF + _RAIL)
    ground = colours.felt if lit in (seat, None) else colours.shade
    scene.fill(Box(0, top, scene.width, _HALF), colours.emblems[seat] if lit == seat else ground)
    scene.fill(Box(_RIM, top + _RIM, scene.width - 2 * _RIM, _HALF - 2 * _RIM), ground)
    # Translators: Under the number of cards on the foundations. About 6 letters.
    scene.put(_nameplate(pgettext("counter", "home"), seat, scene.theme), 14, top + 13)
    scene.centre(_count(view.seats[seat].home, scene.theme), 100, top + 35)
    table.put_stock(seat, 30, top + 82, FULL, ground)
    table.put_waste(seat, 30, top + 212, FULL, ground)
    table.put_label(seat, WASTE, 30 + FULL.width // 2, top + 339, ground)
    for column in range(len(view.variant.columns)):
        fan = fan_pile(view, table.marks, seat, column, _HALF - 22)
        table.put_pile(seat, column, fan, _SIDE + PITCH * column, top + 12, ground)


@lru_cache(maxsize=16)
def _nameplate(words: str, seat: int, theme: Theme) -> Sprite:
    """A seat's symbol, and room for the number of its cards at home."""
    colours = colours_of(theme)
    canvas = Canvas(122, 60)
    canvas.plate((0, 0, 122, 60), 14, colours.rail)
    paint_symbol(canvas, seat, (29, 30), 42, colours)
    canvas.text(words, (86, 48), 13, colours.quiet, room=64)
    return palette_of(theme).sprite(canvas)


@lru_cache(maxsize=424)
def _count(home: int, theme: Theme) -> Sprite:
    colours = colours_of(theme)
    canvas = Canvas(52, 32, colours.rail)
    canvas.text(str(home), (26, 16), 28, colours.text)
    return palette_of(theme).sprite(canvas)


@lru_cache(maxsize=40)
def _signpost(words: str, seat: int | None, over: bool, theme: Theme) -> Sprite:
    """A tab that hangs from the lit half, and says why it is lit."""
    colours = colours_of(theme)
    canvas = Canvas(_SIDE + 8, _RAIL, colours.rail)
    middle, room = canvas.width / 2, canvas.width - 12
    if seat is None:
        for one in (0, 1):
            paint_symbol(canvas, one, (middle - 26 + 52 * one, 38), 42, colours)
        canvas.text(words, (middle, 86), 22, colours.text, room=room)
        return palette_of(theme).sprite(canvas)
    top = 10 * seat
    canvas.plate(
        (-20, 10 if seat else -20, canvas.width + 20, _RAIL + 10), 18, colours.emblems[seat]
    )
    canvas.shape(SEAT_OUTLINES[seat], (middle - 28, top + 34), 54, NIGHT)
    paint_symbol(canvas, seat, (middle - 28, top + 34), 42, colours)
    sign = CROWN if over else turned(ARROW, 180 * seat)
    canvas.shape(sign, (middle + 28, top + 34), 44, NIGHT)
    canvas.text(words, (middle, top + 80), 24 if over else 22, NIGHT, room=room)
    return palette_of(theme).sprite(canvas)
