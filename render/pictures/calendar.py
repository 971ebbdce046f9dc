"""A player's dailies, month by month."""

from calendar import monthrange
from collections.abc import Mapping
from datetime import date

from render.art.canvas import Canvas, png_of, text_width, writable_name
from render.art.shapes import CROSS, TICK, Point
from render.art.theme import GOLD, NIGHT, PLAIN, Colours, Theme, blend, colours_of
from render.text import formats, names
from render.text.language import _, pgettext

MONTHS_SHOWN = 4
_CELL_WIDTH, _CELL_HEIGHT = 58, 46
_MONTH_WIDTH, _MONTH_HEIGHT = 7 * _CELL_WIDTH + 20, 6 * _CELL_HEIGHT + 98
_GAP = 14
_TITLE_HEIGHT, _LEGEND_HEIGHT = 80, 58
_LEGEND_ROOM = 200


def draw_calendar(
    days: Mapping[date, bool], today: date, theme: Theme = PLAIN, *, name: str = ""
) -> bytes:
    """This month and the three before. A day maps to whether its daily was won, if played."""
    colours = colours_of(theme)
    width = 2 * _MONTH_WIDTH + 3 * _GAP
    height = _TITLE_HEIGHT + 2 * _MONTH_HEIGHT + _GAP + _LEGEND_HEIGHT
    canvas = Canvas(width, height, colours.felt, zoom=2)
    name = writable_name(name)
    title = _("{name}’s daily deals").format(name=name) if name else _("Daily deals")
    canvas.text(title, (width / 2, _TITLE_HEIGHT / 2), 32, colours.text, room=width - 4 * _GAP)
    for index in range(MONTHS_SHOWN):
        year, month = divmod(today.year * 12 + today.month - MONTHS_SHOWN + index, 12)
        x = _GAP + index % 2 * (_MONTH_WIDTH + _GAP)
        y = _TITLE_HEIGHT + index // 2 * (_MONTH_HEIGHT + _GAP)
        _month(canvas, date(year, month + 1, 1), (x, y), days, today, colours)
    y = height - _LEGEND_HEIGHT // 2
    labels = {
        True: pgettext("calendar legend", "Won"),
        False: pgettext("calendar legend", "Not won"),
        None: pgettext("calendar legend", "Today"),
    }
    steps = [min(text_width(words, 20), _LEGEND_ROOM) + 96 for words in labels.values()]
    x = round(width - sum(steps)) // 2 + 40
    for (won, words), step in zip(labels.items(), steps, strict=True):
        if won is None:
            _today(canvas, (x, y), colours)
        else:
            _played(canvas, (x, y), won, colours)
        canvas.text(words, (x + 38, y), 20, colours.text, "l", _LEGEND_ROOM)
        x += round(step)
    return png_of(canvas.image())


def _month(
    canvas: Canvas,
    first: date,
    corner: Point,
    days: Mapping[date, bool],
    today: date,
    colours: Colours,
) -> None:
    left, top = corner
    canvas.plate((left, top, _MONTH_WIDTH, _MONTH_HEIGHT), 16, colours.rail)
    name = formats.month_name(first)
    canvas.text(name, (left + 22, top + 30), 23, colours.text, "l")
    year = 32 + text_width(name, 23)
    canvas.text(str(first.year), (left + year, top + 33), 17, colours.quiet, "l")
    for weekday, initial in enumerate(formats.weekday_initials()):
        x = left + 10 + _CELL_WIDTH * (weekday + 0.5)
        canvas.text(initial, (x, top + 72), 16, colours.quiet)
    wins = 0
    for number in range(1, monthrange(first.year, first.month)[1] + 1):
        day = first.replace(day=number)
        week, weekday = divmod(first.weekday() + number - 1, 7)
        centre = (left + 10 + _CELL_WIDTH * (weekday + 0.5), top + 90 + _CELL_HEIGHT * (week + 0.5))
        if day == today:
            _today(canvas, centre, colours)
        if day in days:
            _played(canvas, centre, days[day], colours)
            wins += days[day]
        else:
            ink = colours.quiet if day <= today else blend(colours.rail, colours.quiet, 0.35)
            canvas.text(str(number), centre, 19, ink)
    if wins:
        words = names.won(wins)
        room = _MONTH_WIDTH - 34 - year - text_width(str(first.year), 17)
        canvas.text(words, (left + _MONTH_WIDTH - 22, top + 32), 19, colours.accent, "r", room)


def _played(canvas: Canvas, centre: Point, won: bool, colours: Colours) -> None:
    if won:
        canvas.disc(centre, 19, GOLD)
        canvas.shape(TICK, centre, 23, NIGHT)
    else:
        canvas.disc(centre, 19, None, colours.quiet, 2)
        canvas.shape(CROSS, centre, 22, colours.text)


def _today(canvas: Canvas, centre: Point, colours: Colours) -> None:
    canvas.plate((centre[0] - 28, centre[1] - 24, 56, 48), 10, None, colours.text, 3)
