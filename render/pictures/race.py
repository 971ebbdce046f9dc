"""The picture that ends a race: the places, and how it went."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from render.art import cards as card_art
from render.art.canvas import Box, Canvas, png_of, shortened, text_width, writable, writable_name
from render.art.icons import paint_chequers, paint_icon
from render.art.shapes import CROWN, SEAT_OUTLINES, Point
from render.art.theme import GOLD, NIGHT, PLAIN, Colour, Colours, Theme, blend, colours_of
from render.pictures.plot import MARKER, Line, paint_plot
from render.text import emblems
from render.text.language import _
from render.text.races import WHERE
from solitaire.rules.cards import CARDS

_WIDTH, _MARGIN, _GAP = 880, 20, 8
_HEAD, _PLOT, _LEGEND = 132, 420, 56
_WINNER_ROW, _ROW, _FIELD_ROW = 92, 64, 46
# Up to `_FEW` racers all have a wide row and a colour. Of more, only the first `_PODIUM` do.
_FEW, _PODIUM = 6, 3
_PLACE_COLOURS = (5, 0, 1, 2, 3, 4)  # of the emblems: gold comes first
_SHADES = 96


class Racer(NamedTuple):
    name: str
    place: int
    home: int
    note: str  # such as "4:12" or "resigned"
    where: frozenset[str]  # any of "chat", "table" and "computer"
    trail: Sequence[tuple[float, int]]  # seconds and cards home, up to where the racer stopped
    seat: int | None = None  # in a simultaneous game, for the racer's emblem and colour


def draw_race_result(
    title: str, racers: Sequence[Racer], cards: int, seconds: float, theme: Theme = PLAIN
) -> bytes:
    """A PNG. The racers come sorted by place, and `seconds` is the length of the time axis."""
    colours = colours_of(theme)
    racers = [racer._replace(name=_name(racer, n)) for n, racer in enumerate(racers, 1)]
    leaders = racers if len(racers) <= _FEW else racers[:_PODIUM]
    hues = [_PLACE_COLOURS[n] if one.seat is None else one.seat for n, one in enumerate(leaders)]
    rows = _rows(leaders, len(racers) - len(leaders))
    plot = Box(_MARGIN, max(row.bottom for row in rows) + 18, _WIDTH - 2 * _MARGIN, _PLOT)
    used = [where for where in WHERE if any(where in racer.where for racer in racers)]
    canvas = Canvas(_WIDTH, plot.bottom + (_LEGEND if used else _MARGIN), colours.felt, zoom=2)

    _head(canvas, writable(title), colours)
    for racer, hue, row in zip(leaders, hues, rows, strict=False):
        _leader_row(canvas, racer, hue, row, cards, theme)
    for racer, row in zip(racers[len(leaders) :], rows[len(leaders) :], strict=True):
        _field_row(canvas, racer, row, colours)
    lines = [Line(one.trail, colours.emblems[h]) for one, h in zip(leaders, hues, strict=True)]
    lines += [Line(racer.trail, None) for racer in racers[len(leaders) :]]
    markers = paint_plot(canvas, plot, lines, cards, seconds, colours)
    for racer, hue, centre in zip(leaders, hues, markers, strict=True):
        _marker(canvas, racer, hue, centre, colours)
    _legend(canvas, used, plot.bottom + _LEGEND // 2, colours)
    # In full colour, a field of 25 would be too large.
    image = canvas.crisp_image()
    return png_of(image.quantize(_SHADES, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE), 9)


def _name(racer: Racer, number: int) -> str:
    if name := writable_name(racer.name):
        return name
    if racer.seat is None:
        return emblems.unnamed_racer(number)
    return emblems.seat_name(racer.seat)


def _rows(leaders: Sequence[Racer], field: int) -> list[Box]:
    """A wide row for each leader, and under them the field, down two columns."""
    rows, y, width = [], _HEAD + 18, _WIDTH - 2 * _MARGIN
    for racer in leaders:
        rows.append(Box(_MARGIN, y, width, _WINNER_ROW if racer.place == 1 else _ROW))
        y = rows[-1].bottom + _GAP
    half = (width - _GAP) // 2
    for index in range(field):
        column, row = divmod(index, -(-field // 2))
        rows.append(
            Box(_MARGIN + column * (half + _GAP), y + row * _FIELD_ROW, half, _FIELD_ROW - 4)
        )
    return rows


def _head(canvas: Canvas, title: str, colours: Colours) -> None:
    canvas.plate((0, 0, _WIDTH, _HEAD), 0, colours.rail)
    for index, code in enumerate(("AC", "AD", "AS", "AH")):
        card = card_art.face(CARDS[code], card_art.FULL, colours, 2)
        centre = (_WIDTH - 170 + 34 * index, 82 + 3 * abs(index - 1.5) ** 2)
        canvas.lay(card, centre, 11 * (index - 1.5))
    canvas.plate((0, _HEAD, _WIDTH, 60), 0, colours.felt)
    paint_chequers(canvas, Box(0, _HEAD - 22, _WIDTH, 22))
    _write(canvas, title, (_MARGIN + 6, 56), 40, colours.accent, _WIDTH - 280, least=22)


def _leader_row(canvas: Canvas, racer: Racer, hue: int, row: Box, cards: int, theme: Theme) -> None:
    colours, won = colours_of(theme), racer.place == 1
    ground, ink = (GOLD, NIGHT) if won else (colours.rail, colours.text)
    quiet, size = (NIGHT, 34) if won else (colours.quiet, 25)
    y = row.centre[1] - 5
    canvas.plate(row, 16, ground)
    if won:
        canvas.shape(CROWN, (row.x + 36, row.centre[1]), 46, NIGHT)
    elif racer.seat is not None:
        canvas.text(str(racer.place), (row.x + 36, row.centre[1]), 28, ink)
    seated = won or racer.seat is not None
    left = row.x + (90 if seated else 36)
    _marker(canvas, racer, hue, (left, row.centre[1]), colours)
    left += 34

    track = Box(left, row.bottom - 15, row.right - 20 - left, 6)
    canvas.plate(track, 3, blend(ground, quiet, 0.22))
    if racer.home > 0:
        done = 6 + (track.width - 6) * min(1, racer.home / cards)
        bar = colours.backs[hue] if theme.light else colours.emblems[hue]
        canvas.plate((*track[:2], done, 6), 3, NIGHT if won else bar)
    canvas.text(str(racer.home), (track.right, y), size, ink, "r")
    right = track.right - text_width(str(cards), 34) - 24
    if note := writable(racer.note):
        canvas.text(note, (right, y), size * 0.8, quiet, "r", room=170)
        right -= min(170, text_width(note, size * 0.8)) + 20
    right = _write(canvas, racer.name, (left, y), size, ink, right - left - 42 * len(racer.where))
    _icons(canvas, racer, (right + 28, y), 32, quiet, ground)


def _field_row(canvas: Canvas, racer: Racer, row: Box, colours: Colours) -> None:
    y, left = row.centre[1], row.x + 52
    canvas.plate(row, 10, colours.rail)
    canvas.text(str(racer.place), (row.x + 26, y), 19, colours.quiet)
    canvas.text(str(racer.home), (row.right - 10, y), 19, colours.text, "r")
    right = row.right - 20 - text_width(str(racer.home), 19)
    if note := writable(racer.note):
        canvas.text(note, (right, y), 16, colours.quiet, "r", room=100)
        right -= min(100, text_width(note, 16)) + 6
    room = right - left - 30 * len(racer.where)
    right = _write(canvas, racer.name, (left, y), 19, colours.text, room, least=17)
    _icons(canvas, racer, (right + 18, y), 23, colours.quiet, colours.rail)


def _marker(canvas: Canvas, racer: Racer, hue: int, centre: Point, colours: Colours) -> None:
    """What ties a row to its line: the seat's emblem, or else the place on a coloured disc."""
    if racer.seat is None:
        canvas.disc(centre, MARKER + 2, colours.emblems[hue], NIGHT, 2)
        canvas.text(str(racer.place), centre, 22, NIGHT)
    else:
        canvas.shape(SEAT_OUTLINES[racer.seat], centre, 2.3 * MARKER, NIGHT)
        card_art.paint_symbol(canvas, racer.seat, centre, 2 * MARKER, colours)


def _icons(canvas: Canvas, racer: Racer, at: Point, size: int, ink: Colour, ground: Colour) -> None:
    for index, where in enumerate(one for one in WHERE if one in racer.where):
        paint_icon(canvas, where, (at[0] + 1.25 * size * index, at[1]), size, ink, ground)


def _legend(canvas: Canvas, used: Sequence[str], y: int, colours: Colours) -> None:
    labels = [_(WHERE[where]) for where in used]
    widths = [min(210, text_width(label, 19)) + 76 for label in labels]
    x = (_WIDTH - sum(widths)) / 2 + 18
    for where, label, width in zip(used, labels, widths, strict=True):
        paint_icon(canvas, where, (x + 15, y), 30, colours.text, colours.felt)
        canvas.text(label, (x + 40, y), 19, colours.text, "l", room=210)
        x += width


def _write(
    canvas: Canvas, text: str, at: Point, size: int, ink: Colour, room: float, least: int = 20
) -> float:
    """Smaller if it is long, but cut short before it gets below `least`. Returns its right end."""
    text = shortened(text, least, room)
    while size > least and text_width(text, size) > room:
        size -= 1
    canvas.text(text, at, size, ink, "l")
    return at[0] + text_width(text, size)
