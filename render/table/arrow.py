"""The arrow of a hint."""

import cmath

from PIL import Image, ImageDraw

from render.art.canvas import Box
from render.art.palette import Sprite
from render.table.fanning import TIGHT_STEP
from render.table.piles import Table

_HEAD_LENGTH, _HEAD_SPREAD = 24, 14
_SHAFT, _CASING = 6, 2
_PADDING = 9
_UPRIGHT = 26  # an arrow that leans no further than this is set straight
_INDEX_WIDTH = 34  # of a rank or a suit with its margin, at either end of a card's top strip


def put_arrow(table: Table, source: Box, target: Box) -> None:
    """From low on one card to low on the other, and behind every index and label in its way."""
    scene = table.scene
    tail, tip = (complex(box.centre[0], box.bottom - 20) for box in (source, target))
    if abs(tip.real - tail.real) <= _UPRIGHT:
        # Straight along the middle of a column, it passes between ranks and suits unbroken.
        middle = max(tail, tip, key=lambda point: point.imag).real
        tail, tip = complex(middle, tail.imag), complex(middle, tip.imag)
    shaft, head = _outline(tail, tip, floor=scene.height - 20)
    xs, ys = [point.real for point in shaft + head], [point.imag for point in shaft + head]
    left, top = int(min(xs)) - _PADDING, int(min(ys)) - _PADDING
    size = (int(max(xs)) + _PADDING - left, int(max(ys)) + _PADDING - top)
    shaft_xy, head_xy = ([(p.real - left, p.imag - top) for p in part] for part in (shaft, head))

    # Drawn at its true size: an arrow can span the table, and smoothing that takes too long.
    image = Image.new("L", size, scene.palette.index(scene.colours.casing))
    mask = Image.new("1", size)
    colour = scene.palette.index(scene.colours.hint)
    for sheet, ink, rim in ((mask, 255, _CASING), (image, colour, 0)):
        pen = ImageDraw.Draw(sheet)
        pen.line(shaft_xy, ink, _SHAFT + 2 * rim, "curve")
        pen.circle(shaft_xy[0], _SHAFT + rim, ink)
        pen.polygon(head_xy, ink)
        pen.line(head_xy + head_xy[:2], ink, 1 + 2 * rim, "curve")

    for card in _cards_passed(table, tail, tip):
        x, y, right = card.x - left, card.y - top, card.right - left
        indices = ((x + 6, x + _INDEX_WIDTH), (right - _INDEX_WIDTH, right - 6))
        if any(mask.crop((a, y + 4, b, y + TIGHT_STEP - 2)).getbbox() for a, b in indices):
            mask.paste(0, (x, y, right, y + TIGHT_STEP))
    for label in table.labels.values():
        mask.paste(0, (label.x - left, label.y - top, label.right - left, label.bottom - top))
    scene.put(Sprite(image, mask), left, top)


def _outline(tail: complex, tip: complex, floor: int) -> tuple[list[complex], list[complex]]:
    """The points of the shaft, which sags but not below `floor`, and the corners of the head."""
    sag = min(70, abs(tip.real - tail.real) / 3, 2 * (floor - max(tail.imag, tip.imag)))
    bend = (tail + tip) / 2 + 1j * sag
    steps = [index / 24 for index in range(25)]
    curve = [tail * (1 - t) ** 2 + 2 * bend * t * (1 - t) + tip * t * t for t in steps]
    shaft = [point for point in curve if abs(point - tip) > _HEAD_LENGTH + 2]
    heading = cmath.rect(1, cmath.phase(tip - shaft[-1]))
    neck = tip - _HEAD_LENGTH * heading
    barb = _HEAD_SPREAD * 1j * heading
    return [*shaft, neck + 2 * heading], [tip, neck + barb, neck - barb]


def _cards_passed(table: Table, tail: complex, tip: complex) -> list[Box]:
    """The cards in the arrow's stretch of the table. A squat one under the head is left out."""
    left, right = sorted((tail.real, tip.real))
    return [
        card
        for pile in (*table.cards.values(), *table.foundations)
        for card in pile
        if card.right > left
        and card.x < right
        and not (card.x < tip.real < card.right and 0 < tip.imag - card.y < 2 * TIGHT_STEP - 8)
    ]
