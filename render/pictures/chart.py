"""What the plots of a game share: a panel with axes, curves on it, and a legend."""

from collections.abc import Sequence
from itertools import groupby

from render.art.canvas import Box, Canvas, text_width
from render.art.shapes import Point
from render.art.theme import Colour, Colours, blend
from render.text.language import pgettext

WIDTH = 880
# On a phone, capitals of this height are 8 pixels tall.
SMALL_TEXT = 20
GREEN: Colour = (84, 200, 120)
YELLOW: Colour = (250, 204, 70)
BLUE: Colour = (84, 168, 240)
RED: Colour = (232, 72, 84)
GREY: Colour = (150, 158, 170)
_MOST_TICKS = 6
_TICK_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 2000, 5000)


class Chart:
    """Both axes start at 0. Their numbers stand outside `box`, to its left and below it."""

    def __init__(self, canvas: Canvas, box: Box, most: Point, colours: Colours) -> None:
        self.canvas, self.box, self._most, self._colours = canvas, box, most, colours

    def at(self, x: float, y: float) -> Point:
        box, (across, up) = self.box, self._most
        return box.x + box.width * x / across, box.bottom - box.height * y / up

    def axes(self, levels: dict[float, str], counts: str) -> None:
        """`counts` says what is counted along the foot."""
        canvas, box, colours = self.canvas, self.box, self._colours
        faint = blend(colours.rail, colours.quiet, 0.25)
        for level, label in levels.items():
            y = self.at(0, level)[1]
            canvas.plate((box.x, y - 1, box.width, 2), 0, faint)
            canvas.text(label, (box.x - 12, y), SMALL_TEXT, colours.quiet, "r", box.x - 34)
        across, y = int(self._most[0]), box.bottom + 28
        step = next((one for one in _TICK_STEPS if across / one <= _MOST_TICKS), across)
        canvas.text(counts, (box.right, y), SMALL_TEXT, colours.quiet, "r")
        for tick in range(0, across + 1, step):
            x = self.at(tick, 0)[0]
            if x < box.right - text_width(counts, SMALL_TEXT) - 44:
                canvas.text(str(tick), (x, y), SMALL_TEXT, colours.quiet)

    def solo_axes(self) -> None:
        # Translators: On the axis of a plot: the start, half the way, the win. About 6 letters.
        way = pgettext("axis", "Deal"), pgettext("axis", "Half"), pgettext("axis", "Win")
        self.axes(dict(zip((0, 0.5, 1), way, strict=True)), pgettext("axis", "moves"))

    def areas(self, curve: Sequence[float], fills: Sequence[Colour]) -> None:
        """Under a curve with a value at each whole x. `fills` has a colour for each step."""
        start = 0
        for fill, run in groupby(fills):
            end = start + len(list(run))
            top = [self.at(x, curve[x]) for x in range(start, end + 1)]
            self.canvas.shape((self.at(start, 0), *top, self.at(end, 0)), (0, 0), 100, fill)
            start = end

    def line(self, curve: Sequence[float], colour: Colour) -> None:
        points = tuple(self.at(x, y) for x, y in enumerate(curve))
        self.canvas.stroke(points, (0, 0), 100, colour, 5)
        self.canvas.disc(points[-1], 8, colour)

    def flag(self, x: float, words: str, colour: Colour, ink: Colour) -> None:
        """A dashed pole through the plot, with a label above it."""
        canvas, box = self.canvas, self.box
        pole, width = self.at(x, 0)[0], min(text_width(words, SMALL_TEXT) + 28, box.width)
        for y in range(box.y - 10, box.bottom - 8, 18):
            canvas.plate((pole - 2, y, 4, 10), 0, colour)
        left = min(max(pole - width / 2, box.x - 20), box.right + 12 - width)
        canvas.plate((left, box.y - 52, width, 40), 12, colour)
        canvas.text(words, (left + width / 2, box.y - 32), SMALL_TEXT, ink, room=width - 27)


def legend(canvas: Canvas, y: float, keys: Sequence[tuple[Colour, str]], colours: Colours) -> None:
    room = canvas.width - 74 * len(keys)
    needed = sum(text_width(words, SMALL_TEXT) for _colour, words in keys)
    size = min(SMALL_TEXT, int(SMALL_TEXT * room / needed))
    widths = [38 + text_width(words, size) + 36 for _colour, words in keys]
    x = (canvas.width - sum(widths) + 36) / 2
    for (colour, words), width in zip(keys, widths, strict=True):
        canvas.plate((x, y - 13, 26, 26), 6, colour)
        canvas.text(words, (x + 38, y), size, colours.text, "l")
        x += width


def sheet(height: int, panel: int, headline: str, detail: str, colours: Colours) -> Canvas:
    """A heading, over an empty panel of that height."""
    canvas = Canvas(WIDTH, height, colours.felt, zoom=2)
    canvas.text(headline, (32, 54), 38, colours.accent, "l", room=WIDTH - 64)
    canvas.text(detail, (32, 110), 22, colours.text, "l", room=WIDTH - 64)
    canvas.plate((16, 146, WIDTH - 32, panel), 20, colours.rail)
    return canvas
