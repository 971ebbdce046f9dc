"""The course of a race: each racer's cards home over time."""

import math
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from render.art.canvas import Box, Canvas
from render.art.icons import paint_chequers
from render.art.shapes import Point
from render.art.theme import NIGHT, Colour, Colours, blend
from render.text import formats
from render.text.language import _

_TICKS = (5, 10, 15, 30, 60, 120, 180, 300, 600, 900)  # seconds
_MOST_TICKS = 6
_TEXT = 19
MARKER = 19  # the radius of what the caller draws at the end of a line


class Line(NamedTuple):
    trail: Sequence[tuple[float, int]]
    colour: Colour | None  # None for one of the field, which is thin and has no marker


def paint_plot(
    canvas: Canvas, box: Box, lines: Sequence[Line], cards: int, seconds: float, colours: Colours
) -> list[Point]:
    """The first line lies on top. Returns where the markers of the coloured ones go."""
    area = Box(box.x + 76, box.y + 70, box.width - 120, box.height - 124)
    most = max((home for line in lines for _time, home in line.trail), default=0)
    # A race that ended early would be flat against the whole deck.
    top = cards if most > cards * 0.6 else max(4, 4 * math.ceil(most / 4))
    seconds = max(seconds, 1)

    def placed(time: float, home: int) -> Point:
        return area.x + area.width * min(time / seconds, 1), area.bottom - area.height * home / top

    canvas.plate(box, 18, colours.rail)
    canvas.text(_("Cards home"), (box.x + 22, box.y + 32), 20, colours.quiet, "l", box.width - 44)
    _grid(canvas, area, top, seconds, colours)
    if top == cards:
        paint_chequers(canvas, Box(area.x, area.y - 14, area.width, 14))

    ends = []
    for index, (trail, colour) in reversed(list(enumerate(lines))):
        points = tuple(placed(*step) for step in _stairs(trail))
        if colour is None:
            canvas.stroke(points, (0, 0), 100, blend(colours.rail, colours.quiet, 0.42), 2)
            continue
        # The dark edge parts lines that cross, and lets a pale one show on a light table.
        width = 5 if index else 7
        canvas.stroke(points, (0, 0), 100, NIGHT, width + 3)
        canvas.stroke(points, (0, 0), 100, colour, width)
        ends.append((points[-1], colour))

    markers: list[Point] = []
    for end, colour in reversed(ends):
        markers.append(_free_place(end, markers, area))
        canvas.stroke((end, markers[-1]), (0, 0), 100, colours.quiet, 2)
        canvas.disc(end, 7, colour, NIGHT, 1.5)
    return markers


def _grid(canvas: Canvas, area: Box, top: int, seconds: float, colours: Colours) -> None:
    faint = blend(colours.rail, colours.quiet, 0.18)
    for quarter in range(5):
        y = area.bottom - area.height * quarter / 4
        canvas.plate((area.x, y - 1, area.width, 2), 0, faint)
        canvas.text(str(top * quarter // 4), (area.x - 14, y), _TEXT, colours.quiet, "r")
    fitting = (tick for tick in _TICKS if seconds / tick <= _MOST_TICKS)
    tick = next(fitting, _TICKS[-1] * math.ceil(seconds / _TICKS[-1] / _MOST_TICKS))
    for time in range(0, int(seconds) + 1, tick):
        x = area.x + area.width * time / seconds
        canvas.plate((x - 1, area.y, 2, area.height + 8), 0, faint)
        canvas.text(formats.minutes(time), (x, area.bottom + 30), _TEXT, colours.quiet)


def _stairs(trail: Sequence[tuple[float, int]]) -> list[tuple[float, int]]:
    """A count holds until the next one."""
    steps = [(0.0, 0), (0.0, 0)]
    for time, home in trail:
        steps += [(time, steps[-1][1]), (time, home)]
    return steps


def _free_place(end: Point, taken: Sequence[Point], area: Box) -> Point:
    """At a line's end, or as near to it as the markers of those ahead allow."""
    places = (
        (end[0] - reach * math.sin(angle), end[1] + reach * math.cos(angle))
        for reach in count(0, 8)
        for angle in map(math.radians, (0, 180, -90, 90, 45, 135, -45, -135))
    )
    return next(
        (x, y)
        for x, y in places
        if area.x - 1 <= x <= area.right + 1
        and area.y - 1 <= y <= area.bottom + 1
        and all(math.dist((x, y), other) > 2 * MARKER + 2 for other in taken)
    )
