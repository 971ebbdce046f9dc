"""The picture of a game in play."""

from collections.abc import Sequence

from render.art import sprites
from render.art.cards import FULL, SMALL, SQUAT, TILE
from render.art.theme import PLAIN, Theme
from render.table.highlights import put_marks
from render.table.marks import NO_MARKS, Marks
from render.table.match import MATCH_SIZE, lay_match
from render.table.overview import lay_overview, overview_size
from render.table.piles import Table
from render.table.simultaneous import lay_seat
from render.table.solo import lay_solo, solo_size
from solitaire.rules.cards import DECK
from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import View, view_of


def draw_board(view: View, marks: Marks = NO_MARKS, theme: Theme = PLAIN) -> bytes:
    """The board as a PNG. Of a simultaneous game, the one that seat `view.turn` plays on."""
    return lay_table(view, marks, theme).scene.png()


def draw_overview(view: View, marks: Marks = NO_MARKS, theme: Theme = PLAIN) -> bytes:
    """Every seat of a simultaneous game, as a PNG."""
    return lay_overview(view, marks, theme).scene.png()


def lay_table(view: View, marks: Marks, theme: Theme, size: tuple[int, int] | None = None) -> Table:
    """The board, and where its cards lie. `size` fixes a solo board's; others have only one."""
    if view.variant.is_simultaneous:
        return lay_seat(view, marks, theme)
    if view.variant.is_match:
        table = lay_match(view, marks, theme)
    else:
        table = lay_solo(view, marks, theme, size)
    put_marks(table)
    return table


def lay_for_onlooker(
    view: View, marks: Marks, theme: Theme, size: tuple[int, int], names: Sequence[str]
) -> Table:
    """With every seat's cards."""
    if view.variant.is_simultaneous:
        return lay_overview(view, marks, theme, names)
    return lay_table(view, marks, theme, size)


def onlookers_size(boards: Sequence[tuple[View, Marks]]) -> tuple[int, int]:
    """One that fits all these boards of a game."""
    variant = boards[0][0].variant
    if variant.is_match:
        return overview_size(variant.seats) if variant.is_simultaneous else MATCH_SIZE
    widths, heights = zip(*(solo_size(*board) for board in boards), strict=True)
    return max(widths), max(heights)


def warm(theme: Theme = PLAIN) -> None:
    """Build a theme's cards and furniture now, so that no player waits for them."""
    for card in DECK:
        sprites.covered_face(card, theme)
        for cut in (FULL, SMALL, SQUAT, TILE):
            sprites.face(card, cut, theme)
    for variant in VARIANTS.values():
        draw_board(view_of(numbered_deal(variant, 1).start()), theme=theme)
