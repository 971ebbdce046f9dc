"""The picture of a game in play."""

from render.art import sprites
from render.art.canvas import png_of
from render.art.cards import FULL, SMALL, SQUAT
from render.art.theme import PLAIN, Theme
from render.table.highlights import put_marks
from render.table.marks import NO_MARKS, Marks
from render.table.match import lay_match
from render.table.piles import Table
from render.table.solo import lay_solo
from solitaire.rules.cards import DECK
from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import View, view_of

# A third of the time of Pillow's default level, for a file that is not half as large again.
_COMPRESS_LEVEL = 2


def draw_board(view: View, marks: Marks = NO_MARKS, theme: Theme = PLAIN) -> bytes:
    """The board as a PNG."""
    return png_of(lay_table(view, marks, theme).scene.image(), _COMPRESS_LEVEL)


def lay_table(view: View, marks: Marks, theme: Theme, size: tuple[int, int] | None = None) -> Table:
    """The board, and where its cards lie. `size` fixes a solo board's; a match has only one."""
    if view.variant.is_match:
        table = lay_match(view, marks, theme)
    else:
        table = lay_solo(view, marks, theme, size)
    put_marks(table)
    return table


def warm(theme: Theme = PLAIN) -> None:
    """Build a theme's cards and furniture now, so that no player waits for them."""
    for card in DECK:
        sprites.covered_face(card, theme)
        for cut in (FULL, SMALL, SQUAT):
            sprites.face(card, cut, theme)
    for variant in VARIANTS.values():
        draw_board(view_of(numbered_deal(variant, 1).start()), theme=theme)
