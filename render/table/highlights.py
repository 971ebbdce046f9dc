"""Marks on a laid table: a solid frame for the last move, dashes and an arrow for a hint, and
corner brackets for the cards in hand."""

from functools import lru_cache, reduce
from itertools import groupby
from typing import Literal

from PIL import Image

from render.art.canvas import Box, Canvas
from render.art.cards import RADIUS
from render.art.palette import Sprite, palette_of
from render.art.shapes import ARROW, turned
from render.art.theme import Theme, colours_of
from render.table.arrow import put_arrow
from render.table.piles import Table, pile_of
from solitaire.rules.cards import Card
from solitaire.rules.moves import DRAW, FOUNDATION, WASTE, Move

Style = Literal["last", "hint", "picked"]

_CORNER = 26
_DASH, _DASH_GAP = 16, 9
_THICKNESS = {"last": 5, "hint": 5, "picked": 8}
# A frame's top keeps within the gap between the indices of two cards in a tight column.
_HEADROOM, _TOP_THICKNESS = 3, 5
_BRACKET = 44


def put_marks(table: Table) -> None:
    marks, turn = table.marks, table.view.turn
    framed: list[tuple[Style, list[Box]]] = []
    if marks.picked:
        pile, count = marks.picked
        if pile == FOUNDATION:
            framed.append(("picked", [table.foundations[0][0].union(table.foundations[-1][-1])]))
        else:
            framed.append(("picked", _last_cards(table, turn, pile, count)))
    if marks.hint:
        source, target = _hint_boxes(table, marks.hint)
        framed.append(("hint", source + target))
    # A solid frame would fill the gaps of another on the same cards, so it gives way.
    taken = {(box.x, box.bottom) for _, boxes in framed for box in boxes}
    framed.insert(0, ("last", [b for b in _arrivals(table) if (b.x, b.bottom) not in taken]))
    for style, boxes in framed:
        outset = _THICKNESS[style]
        for box in boxes:
            size = (box.width + 2 * outset, box.height + _HEADROOM + outset)
            for sprite, x, y in _frame(style, *size, table.scene.theme):
                table.scene.put(sprite, box.x - outset + x, box.y - _HEADROOM + y)
    if marks.hint and marks.hint != DRAW:
        put_arrow(table, source[-1], target[0])
    elif marks.hint:
        # Stock and waste are too close for an arrow, which would cover one or the other.
        stock = source[0]
        badge = _badge(90 if stock.y == target[0].y else 180, table.scene.theme)
        table.scene.centre(badge, stock.right + 5, stock.bottom - 18)


def _last_cards(table: Table, seat: int, pile: int, count: int) -> list[Box]:
    """One box for each lane that a pile's last cards lie in."""
    boxes = table.cards.get((seat, pile), [])[-count:]
    return [reduce(Box.union, lane) for _, lane in groupby(boxes, lambda box: box.x)]


def _arrivals(table: Table) -> list[Box]:
    boxes = []
    for (seat, pile), count in table.trail.arrived.items():
        if count:
            boxes += _last_cards(table, seat, pile, count)
    home = table.trail.home.copy()
    for card, box in table.tops():
        if home[card]:
            home[card] -= 1
            boxes.append(box)
    return boxes


def _hint_boxes(table: Table, move: Move) -> tuple[list[Box], list[Box]]:
    view, turn = table.view, table.view.turn

    def foundation(card: Card, rank: int) -> list[Box]:
        piles = zip(view.foundations[card.suit], table.foundations[card.suit], strict=True)
        return [box for top, box in piles if top == rank]

    if move.card:
        source = foundation(move.card, move.card.rank)[-1:]
    else:
        source = _last_cards(table, turn, move.source, move.length)
    if move == DRAW and view.variant.deals_rows:
        first, last = table.labels[turn, 0], table.labels[turn, len(view.variant.columns) - 1]
        return source, [Box(first.x - 18, first.y - 3, last.right - first.x + 36, first.height + 3)]
    if move.target != FOUNDATION:
        return source, _last_cards(table, turn, move.target, 1)
    waste_top = view.seats[turn].waste_top
    card = waste_top if move.source == WASTE else pile_of(view, turn, move.source).up[-1]
    return source, foundation(card, card.rank - 1)[:1] if card else []


@lru_cache(maxsize=16)
def _badge(degrees: int, theme: Theme) -> Sprite:
    colours = colours_of(theme)
    canvas = Canvas(40, 40)
    canvas.disc((20, 20), 20, colours.hint, colours.casing, 2)
    canvas.shape(turned(ARROW, degrees), (20, 20), 24, colours.casing)
    return palette_of(theme).sprite(canvas)


@lru_cache(maxsize=24)
def _ring(style: Style, theme: Theme) -> tuple[Image.Image, Image.Image]:
    """The smallest frame of a style, and its mask."""
    colours, side = colours_of(theme), 2 * _CORNER + 1
    colour = {"last": colours.last, "hint": colours.hint, "picked": colours.picked}[style]
    inset, top = _THICKNESS[style] + 1, _TOP_THICKNESS + 1
    hole = Box(inset, top, side - 2 * inset, side - top - inset)
    canvas = Canvas(side, side)
    canvas.plate((0, 0, side, side), RADIUS + 4, colour, colours.casing)
    canvas.plate(hole, RADIUS - 2, colours.casing)
    canvas.punch((hole.x + 1, hole.y + 1, hole.width - 2, hole.height - 2), RADIUS - 3)
    image, mask = palette_of(theme).sprite(canvas)
    assert mask
    return image, mask


def _stretched(ring: Image.Image, width: int, height: int) -> Image.Image:
    """Pull the corners apart, and repeat the one line of pixels between them."""
    for length in (width, height):
        corner = min(_CORNER, length // 2)
        middle = ring.crop((_CORNER, 0, _CORNER + 1, ring.height))
        wide = middle.resize((length, ring.height), Image.Resampling.NEAREST)
        wide.paste(ring.crop((0, 0, corner, ring.height)))
        wide.paste(
            ring.crop((ring.width - corner, 0, ring.width, ring.height)), (length - corner, 0)
        )
        ring = wide.transpose(Image.Transpose.TRANSPOSE)
    return ring


@lru_cache(maxsize=128)
def _frame(
    style: Style, width: int, height: int, theme: Theme
) -> tuple[tuple[Sprite, int, int], ...]:
    """Four sides and where each goes, so that the hollow is neither kept nor pasted."""
    image, mask = (_stretched(sheet, width, height) for sheet in _ring(style, theme))
    for start, stop in _gaps(style, width, _CORNER):
        mask.paste(0, (start, 0, stop, height))
    for start, stop in _gaps(style, height, _BRACKET):
        mask.paste(0, (0, start, width, stop))
    rim = RADIUS + 6
    sides = (
        (0, 0, width, rim),
        (0, height - rim, width, height),
        (0, rim, rim, height - rim),
        (width - rim, rim, width, height - rim),
    )
    return tuple((Sprite(image.crop(box), mask.crop(box)), box[0], box[1]) for box in sides)


def _gaps(style: Style, length: int, arm: int) -> list[tuple[int, int]]:
    """Where a side of a frame is left open. `arm` is how far a bracket reaches along it."""
    if style == "last":
        return []
    if style == "picked":
        arm = min(arm, length * 2 // 5)
        return [(arm, length - arm)]
    count = round((length - _DASH) / (_DASH + _DASH_GAP))
    starts = (_DASH + index * (length - _DASH) // count for index in range(count))
    return [(start, start + _DASH_GAP) for start in starts]
