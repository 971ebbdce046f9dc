"""Marks on a laid table: a solid frame for the last move, dashes and an arrow for a hint, and
corner brackets for the cards in hand."""

import cmath
from functools import lru_cache, reduce
from itertools import groupby
from typing import Literal

from PIL import Image, ImageDraw

from render.cards import RADIUS
from render.palette import Sprite, palette_of
from render.scene import Scene
from render.sketch import Box, Sketch
from render.table import Table, pile_of
from render.theme import Theme, colours_of
from solitaire.rules.cards import Card, card_of
from solitaire.rules.moves import DRAW, FOUNDATION, WASTE, Move

Style = Literal["last", "hint", "picked"]

_CORNER = 26
_DASH, _DASH_GAP = 16, 9
_THICKNESS = {"last": 5, "hint": 5, "picked": 8}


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
        # A frame keeps low over its top card, or it would touch the index of the card before.
        outset = _THICKNESS[style]
        for box in boxes:
            size = (box.width + 2 * outset, box.height + 2 * outset - 2)
            sprite = _frame(style, *size, table.scene.theme)
            table.scene.put(sprite, box.x - outset, box.y - outset + 2)
    if marks.hint and target:
        _put_arrow(table.scene, source[-1], target[0])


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
    for suit, ranks in enumerate(table.view.foundations):
        # A card joins the last of the foundations that are level with it.
        for rank, box in zip(ranks[::-1], table.foundations[suit][::-1], strict=True):
            if rank and home[card_of(rank, suit)]:
                home[card_of(rank, suit)] -= 1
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
        return source, []
    if move.target != FOUNDATION:
        return source, _last_cards(table, turn, move.target, 1)
    waste_top = view.seats[turn].waste_top
    card = waste_top if move.source == WASTE else pile_of(view, turn, move.source).up[-1]
    return source, foundation(card, card.rank - 1)[:1] if card else []


@lru_cache(maxsize=24)
def _ring(style: Style, theme: Theme) -> Sprite:
    colours, side = colours_of(theme), 2 * _CORNER + 1
    colour = {"last": colours.last, "hint": colours.hint, "picked": colours.picked}[style]
    width = _THICKNESS[style]
    sketch = Sketch(side, side)
    sketch.plate((0, 0, side, side), RADIUS + 4, None, colours.casing, width + 2)
    sketch.plate((1, 1, side - 2, side - 2), RADIUS + 3, None, colour, width)
    return palette_of(theme).sprite(sketch)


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
def _frame(style: Style, width: int, height: int, theme: Theme) -> Sprite:
    ring = _ring(style, theme)
    assert ring.mask
    mask = _stretched(ring.mask, width, height)
    for start, stop in _gaps(style, width):
        mask.paste(0, (start, 0, stop, height))
    for start, stop in _gaps(style, height):
        mask.paste(0, (0, start, width, stop))
    return Sprite(_stretched(ring.image, width, height), mask)


def _gaps(style: Style, length: int) -> list[tuple[int, int]]:
    """Where a side of a frame is left open."""
    if style == "last":
        return []
    if style == "picked":
        corner = min(_CORNER, length // 3)
        return [(corner, length - corner)]
    count = round((length - _DASH) / (_DASH + _DASH_GAP))
    starts = (_DASH + index * (length - _DASH) // count for index in range(count))
    return [(start, start + _DASH_GAP) for start in starts]


def _put_arrow(scene: Scene, source: Box, target: Box) -> None:
    """From low on one card to low on the other, which keeps it off both their indices."""
    tail, tip = (complex(box.centre[0], box.bottom - 24) for box in (source, target))
    sag = min(70, abs(tip.real - tail.real) / 3)
    bend = (tail + tip) / 2 + 1j * min(sag, 2 * (scene.height - 24 - max(tail.imag, tip.imag)))
    steps = [index / 24 for index in range(25)]
    curve = [tail * (1 - t) ** 2 + 2 * bend * t * (1 - t) + tip * t * t for t in steps]
    shaft = [point for point in curve if abs(point - tip) > 26]
    heading = cmath.rect(1, cmath.phase(tip - shaft[-1]))
    neck = tip - 24 * heading
    shaft.append(neck + 2 * heading)
    head = [tip, neck + 14j * heading, neck - 14j * heading]

    xs, ys = [p.real for p in shaft + head], [p.imag for p in shaft + head]
    corner = complex(int(min(xs)) - 9, int(min(ys)) - 9)
    size = (int(max(xs) - corner.real) + 9, int(max(ys) - corner.imag) + 9)
    shaft_xy, head_xy = (
        [((p - corner).real, (p - corner).imag) for p in points] for points in (shaft, head)
    )
    # Drawn at its true size: an arrow can span the table, and smoothing that takes too long.
    image = Image.new("P", size, scene.palette.index(scene.colours.casing))
    mask = Image.new("1", size)
    for sheet, ink, rim in ((mask, 255, 2), (image, scene.palette.index(scene.colours.hint), 0)):
        pen = ImageDraw.Draw(sheet)
        pen.line(shaft_xy, ink, 6 + 2 * rim, "curve")
        pen.circle(shaft_xy[0], 6 + rim, ink)
        pen.polygon(head_xy, ink)
        pen.line(head_xy + head_xy[:2], ink, 1 + 2 * rim, "curve")
    scene.put(Sprite(image, mask), int(corner.real), int(corner.imag))
