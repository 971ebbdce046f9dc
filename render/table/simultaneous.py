"""One seat's board in a simultaneous game: all the foundations, the scores, and its own layout."""

from render.art.canvas import Box
from render.art.cards import SMALL, TILE
from render.art.scene import Scene
from render.art.theme import Theme
from render.table.highlights import put_marks
from render.table.marks import Marks
from render.table.piles import PITCH, Table, fan_pile
from render.table.standings import put_score, put_senders
from render.text.language import _
from solitaire.rules.moves import WASTE
from solitaire.rules.view import View

_MARGIN = 13
_WIDTH = 7 * PITCH + 2 * _MARGIN - 8
_GAP = 7  # between two foundations of a suit, and between scores
_RIM = 6
_HAND = 122  # the band with stock, waste and scores
_COLUMNS = 450
_SCORES_LEFT, _SCORE_HEIGHT = 238, 48


def lay_seat(view: View, marks: Marks, theme: Theme) -> Table:
    """With its marks. The size depends only on the number of seats."""
    seat, rows = view.turn, -(-len(view.seats) // 2)
    cut = SMALL if rows == 1 else TILE
    rail = rows * (cut.height + _GAP) - _GAP + 24
    scene = Scene(_WIDTH, rail + _RIM + _HAND + _COLUMNS, theme)
    table, felt = Table(scene, view, marks), scene.colours.felt
    scene.fill(Box(0, 0, _WIDTH, rail), scene.colours.rail)
    scene.fill(Box(0, rail, _WIDTH, _RIM), scene.colours.emblems[seat])

    # Each suit has a quarter of the rail, with two foundations to a row.
    for suit, ranks in enumerate(view.foundations):
        middle = _WIDTH * (2 * suit + 1) // 8
        if suit and rows > 1:
            scene.fill(Box(_WIDTH * suit // 4 - 1, 12, 2, rail - 24), felt)
        for index, rank in enumerate(ranks):
            row, place = divmod(index, 2)
            across = min(2, len(ranks) - 2 * row)
            x = middle - (across * (cut.width + _GAP) - _GAP) // 2 + place * (cut.width + _GAP)
            table.put_foundation(suit, rank, x, 12 + row * (cut.height + _GAP), cut)

    top = rail + _RIM + 13
    table.put_stock(seat, _MARGIN, top, SMALL, felt)
    table.put_waste(seat, _MARGIN + SMALL.width + 10, top, SMALL, felt)
    table.put_label(seat, WASTE, _MARGIN + 2 * SMALL.width + 42, top + 2, felt)
    _put_scores(table, top + SMALL.height // 2)
    for column in range(len(view.variant.columns)):
        fan = fan_pile(view, marks, seat, column, _COLUMNS - 10)
        table.put_pile(seat, column, fan, _MARGIN + PITCH * column, rail + _RIM + _HAND, felt)

    put_marks(table)
    put_senders(table, 28, but=seat)
    return table


def _put_scores(table: Table, middle: int) -> None:
    seats = len(table.view.seats)
    across = 2 if seats in (2, 4) else 3
    rows = -(-seats // across)
    pitch = (_WIDTH - _MARGIN - _SCORES_LEFT + _GAP) // across
    height = _SCORE_HEIGHT if rows > 1 else _SCORE_HEIGHT + 12
    top = middle - (rows * (height + _GAP) - _GAP) // 2
    for seat in range(seats):
        row, place = divmod(seat, across)
        box = Box(_SCORES_LEFT + place * pitch, top + row * (height + _GAP), pitch - _GAP, height)
        own = seat == table.view.turn
        # Translators: On a racer's plate: about 5 letters.
        put_score(table, seat, box, lit=own, name=_("YOU") if own else "")
