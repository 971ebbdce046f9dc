"""The board of a solo game: a rail with stock, waste and foundations, and the columns under it."""

from render.art import sprites
from render.art.canvas import Box
from render.art.cards import SMALL
from render.art.scene import Scene
from render.art.theme import Theme
from render.table.fanning import Fan
from render.table.marks import Marks
from render.table.piles import PITCH, Table, fan_pile, foundations_width
from render.text import captions
from render.text.board import rows_left
from render.text.language import pgettext
from solitaire.rules.moves import RESERVE, WASTE
from solitaire.rules.view import View

RAIL_HEIGHT = 116
_MARGIN = 13
_COLUMNS_TOP = RAIL_HEIGHT + 6
_FOOT = 8
# The first holds 13 cards over 8 hidden ones. Rows pile up unordered, and need more.
_HEIGHT, _HEIGHT_WITH_ROWS = 720, 780
_COUNTER_ROOM = 66
_GROWTH = (0, 96, 192)


def solo_size(view: View, marks: Marks) -> tuple[int, int]:
    height, fans = _fit(view, marks)
    return _width(fans), height


def lay_solo(view: View, marks: Marks, theme: Theme, size: tuple[int, int] | None = None) -> Table:
    """A given `size` must be at least `solo_size`, unless the columns are known to be short."""
    if size:
        (width, height), fans = size, _fans(view, marks, size[1])
    else:
        height, fans = _fit(view, marks)
        width = _width(fans)
    scene = Scene(width, height, theme)
    table = Table(scene, view, marks)
    _put_rail(table)
    x = _MARGIN + (width - _width(fans)) // 2
    for pile, fan in fans.items():
        table.put_pile(0, pile, fan, x, _COLUMNS_TOP, scene.colours.felt)
        x += PITCH * len(fan.lanes)
    _put_watermark(table)
    return table


def _put_watermark(table: Table) -> None:
    """Only while the columns leave it clear."""
    scene = table.scene
    sprite = sprites.watermark(captions.game_name(table.view.variant), scene.theme)
    width, height = sprite.image.size
    x, y = (scene.width - width) // 2, scene.height - height - 28
    if scene.height >= _HEIGHT and not any(
        box.bottom > y - 8 and box.right > x and box.x < x + width for box in scene.covered
    ):
        scene.put(sprite, x, y)


def _fans(view: View, marks: Marks, height: int) -> dict[int, Fan]:
    piles = [*range(len(view.variant.columns)), *[RESERVE] * view.variant.has_reserve]
    return {pile: fan_pile(view, marks, 0, pile, height - _COLUMNS_TOP - _FOOT) for pile in piles}


def _width(fans: dict[int, Fan]) -> int:
    return PITCH * sum(len(fan.lanes) for fan in fans.values()) + 2 * _MARGIN - 8


def _fit(view: View, marks: Marks) -> tuple[int, dict[int, Fan]]:
    """The usual height if it will do, or the mix of growing and wrapping that shrinks least."""
    usual = _HEIGHT_WITH_ROWS if view.variant.deals_rows else _HEIGHT
    choices = []
    for growth in _GROWTH:
        fans = _fans(view, marks, usual + growth)
        choices.append((usual + growth, fans))
        if all(len(fan.lanes) == 1 for fan in fans.values()):
            break
    # A phone shows 360 pixels across, and a desktop 350 down.
    return max(choices, key=lambda choice: min(360 / _width(choice[1]), 350 / choice[0]))


def _put_rail(table: Table) -> None:
    scene, view = table.scene, table.view
    colours, variant = scene.colours, view.variant
    scene.fill(Box(0, 0, scene.width, RAIL_HEIGHT), colours.rail)
    table.put_foundations(scene.width - _MARGIN - foundations_width(view), 10)
    table.put_stock(0, _MARGIN, 10, SMALL, colours.rail)
    if variant.deals_rows:
        if rows := rows_left(view):
            # Translators: Over the number of rows left to deal. About 6 letters.
            name = pgettext("counter", "Rows")
            _put_counter(scene, name, str(rows), _MARGIN + SMALL.width + 39, 40)
        return
    waste_x = _MARGIN + SMALL.width + 10
    table.put_waste(0, waste_x, 10, SMALL, colours.rail)
    x = waste_x + SMALL.width + 36
    table.put_label(0, WASTE, x, 12, colours.rail)
    if variant.passes:
        passes = f"{view.seats[0].redeals + 1}/{variant.passes}"
        # Translators: Over "2/4", the pass through the stock. About 6 letters.
        _put_counter(scene, pgettext("counter", "Pass"), passes, x + 2, 62)


def _put_counter(scene: Scene, name: str, count: str, x: int, y: int) -> None:
    colours, theme = scene.colours, scene.theme
    scene.centre(sprites.words(name, 16, _COUNTER_ROOM, colours.quiet, colours.rail, theme), x, y)
    scene.centre(
        sprites.words(count, 22, _COUNTER_ROOM, colours.text, colours.rail, theme), x, y + 30
    )
