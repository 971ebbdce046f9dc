"""The picture that ends a tournament: its first three."""

from collections.abc import Sequence
from typing import NamedTuple

from render.art.canvas import Box, Canvas, png_of, shortened, writable, writable_name
from render.art.shapes import CROWN, SPARKLE, SUIT_OUTLINES, turned
from render.art.theme import GOLD, NIGHT, PLAIN, blend, colours_of
from render.text import emblems

_WIDTH, _HEIGHT, _HEAD = 880, 580, 104
_STEP, _GAP, _FLOOR = 268, 12, 556
_METALS = {1: GOLD, 2: (205, 212, 222), 3: (219, 156, 104)}
_HEIGHTS = {1: 270, 2: 205, 3: 160}
_COLUMNS = (0, -1, 1)  # from the middle


class Medallist(NamedTuple):
    place: int  # at most 3
    name: str
    score: str


def draw_podium(title: str, medallists: Sequence[Medallist]) -> bytes:
    """A PNG. Those who share a place stand equally high."""
    colours = colours_of(PLAIN)
    canvas = Canvas(_WIDTH, _HEIGHT, colours.felt, zoom=2)
    for degrees in range(-90, 91, 15):
        ray = turned(((0, 0), (-6, -100), (6, -100)), degrees)
        canvas.shape(
            ray, (_WIDTH / 2, _FLOOR), 2 * _WIDTH, blend(colours.felt, colours.emboss, 0.6)
        )
    canvas.plate((0, 0, _WIDTH, _HEAD), 0, colours.rail)
    canvas.text(writable(title), (_WIDTH / 2, _HEAD / 2), 40, colours.accent, room=_WIDTH - 260)
    for suit, x in zip(SUIT_OUTLINES, (40, 90, _WIDTH - 90, _WIDTH - 40), strict=True):
        canvas.shape(suit, (x, _HEAD / 2), 38, colours.quiet)
    for number, (one, column) in enumerate(zip(medallists, _COLUMNS, strict=False), 1):
        x, height = _WIDTH // 2 + column * (_STEP + _GAP), _HEIGHTS[one.place]
        step = Box(x - _STEP // 2, _FLOOR - height, _STEP, height + 20)
        canvas.plate(step, 18, _METALS[one.place])
        canvas.text(str(one.place), (x, step.y + 54), 58, NIGHT)
        canvas.text(writable(one.score), (x, step.y + 122), 26, NIGHT, room=_STEP - 24)
        name = writable_name(one.name) or emblems.unnamed_racer(number)
        canvas.text(shortened(name, 22, _STEP), (x, step.y - 38), 34, colours.text, room=_STEP - 8)
        if one.place == 1:
            canvas.shape(CROWN, (x, step.y - 118), 92, GOLD)
            for side in (-1, 1):
                canvas.shape(SPARKLE, (x + 84 * side, step.y - 124), 34, GOLD)
    canvas.plate((0, _FLOOR, _WIDTH, _HEIGHT - _FLOOR), 0, colours.rail)
    return png_of(canvas.image())
