"""The picture that ends a game, and the banner of a daily deal."""

import math
import random
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from PIL import Image

from render.art import cards
from render.art.canvas import Box, Canvas, png_of, text_width, writable_name
from render.art.cards import FULL, paint_symbol
from render.art.shapes import CROWN, SPARKLE, SUIT_OUTLINES, Point, star, turned
from render.art.theme import GOLD, PLAIN, Colours, Theme, blend, colours_of
from render.board import lay_table
from render.table.marks import Marks
from render.text import captions, formats
from render.text.language import _, ngettext, pgettext
from solitaire.rules.cards import CARDS
from solitaire.rules.position import Result
from solitaire.rules.variants import Variant
from solitaire.rules.view import Played, View

Figures = Sequence[tuple[str, str]]

_WIDTH, _HEIGHT = 880, 600
_FIGURES_HEIGHT = 120
_WORDS_TOP = 270
_VERDICT_TEXT, _ENDING_TEXT, _SYMBOL_ROOM = 40, 26, 54
_ROYAL_HAND = ("TD", "JC", "QH", "KS", "AH")


def draw_result(
    view: View,
    headline: str,
    figures: Figures,
    theme: Theme = PLAIN,
    *,
    winner: int | None,
    names: Sequence[str] = (),
    void: bool = False,
    played: tuple[Played, ...] = (),
) -> bytes:
    """Of a solo game only the number of cards at home shows, so the deal is not given away.

    A match leads with who won, and `headline` comes second. `names` are those of its players, by
    seat. A `void` match has no winner and is no draw.
    """
    colours = colours_of(theme)
    if not view.variant.is_match:
        return png_of(_solo_result(view, headline, figures, colours, won=winner is not None))
    name = writable_name(names[winner]) if names and winner is not None else ""
    verdict = captions.verdict(winner, name, [seat.home for seat in view.seats], void=void)
    if view.result and view.result.end == "cleared" and winner is not None:
        return png_of(_cleared_match(view, headline, verdict, figures, colours, winner))
    return png_of(
        _final_table(view, headline, verdict, figures, theme, winner, Marks(played, void=void))
    )


def draw_daily_card(variant: Variant, day: date, grade: str, theme: Theme = PLAIN) -> bytes:
    """The cards on it are none of the deal's: they tell apart two dailies posted together."""
    colours = colours_of(theme)
    canvas = Canvas(_WIDTH, 360, colours.felt, zoom=2)
    _rays(canvas, (700, 200), colours)
    emblem = "QH" if variant.deals_rows else "AS" if variant.decks > 1 else "KD"
    _hand(canvas, (None, None, emblem), (702, 174), 1.6, colours)
    canvas.plate((0, 0, 520, 360), 0, colours.rail)
    canvas.plate((520, 0, 4, 360), 0, GOLD)
    canvas.text(_("DAILY DEAL"), (36, 54), 22, colours.accent, "l", room=456)
    canvas.text(captions.game_name(variant), (34, 122), 44, colours.text, "l", room=456)
    canvas.text(formats.full_date(day), (36, 192), 25, colours.quiet, "l", room=456)
    canvas.plate((34, 254, 350, 68), 34, colours.felt)
    grades = list(captions.GRADES)
    for index in range(len(grades)):
        lit = grade in grades[index:]
        colour = colours.accent if lit else blend(colours.felt, colours.quiet, 0.25)
        canvas.shape(star(5, 0.48), (76 + 44 * index, 290), 42, colour)
    canvas.text(pgettext(*captions.GRADES[grade]), (280, 288), 25, colours.text, room=160)
    return png_of(canvas.image())


def _solo_result(
    view: View, headline: str, figures: Figures, colours: Colours, *, won: bool
) -> Image.Image:
    drop, middle = _drop(figures), _WIDTH / 2
    words = Canvas(_WIDTH, _HEIGHT - _WORDS_TOP, zoom=2)
    y, ink = drop - _WORDS_TOP, colours.accent if won else colours.text
    words.text(headline, (middle, y + 326), 60, ink, room=_WIDTH - 80)
    home, total = view.seats[0].home, view.variant.cards
    game = captions.game_name(view.variant)
    count = ngettext("{game} · {home} of {total} home", "{game} · {home} of {total} home", home)
    caption = game if won else count.format(game=game, home=home, total=total)
    words.text(caption, (middle, y + (414 if won else 402)), 25, colours.text, room=_WIDTH - 80)
    if not won:
        words.plate((160, y + 440, 560, 14), 7, colours.rail)
        if home:
            words.plate((160, y + 440, 14 + 546 * home / total, 14), 7, colours.accent)
    put_figures(words, figures, colours)
    image, layer = _solo_backdrop(colours, drop, won).copy(), words.image()
    image.paste(layer, (0, _WORDS_TOP), layer)
    return image


@lru_cache(maxsize=4)
def _solo_backdrop(colours: Colours, drop: int, won: bool) -> Image.Image:
    """Most of a result's time, and the same for every game."""
    canvas = _stage(colours, festive=won)
    _hand(canvas, _ROYAL_HAND if won else (None,) * 5, (_WIDTH / 2, drop + 124), 1.5, colours)
    return canvas.image()


def _cleared_match(
    view: View, headline: str, verdict: str, figures: Figures, colours: Colours, winner: int
) -> Image.Image:
    canvas, drop = _stage(colours, festive=True), _drop(figures)
    put_figures(canvas, figures, colours)
    middle = _WIDTH / 2
    for seat, layout in enumerate(view.seats):
        side = 1 if seat else -1
        x, scale = middle + side * 254, 1.5 if seat == winner else 1.2
        canvas.lay(cards.back(seat, FULL, colours, zoom=4), (x, drop + 186), side * 6, scale)
        ink = colours.accent if seat == winner else colours.text
        canvas.text(str(layout.home), (middle + side * 90, drop + 182), 72, ink)
        if seat == winner:
            canvas.shape(turned(CROWN, side * 6), (x + side * 13, drop + 62), 70, GOLD)
    canvas.plate((middle - 14, drop + 180, 28, 8), 2, colours.text)
    _verdict(canvas, verdict, winner, (middle, drop + 344), _WIDTH - 220, colours)
    canvas.text(headline, (middle, drop + 416), _ENDING_TEXT, colours.text, room=_WIDTH - 220)
    return canvas.image()


def _final_table(
    view: View,
    headline: str,
    verdict: str,
    figures: Figures,
    theme: Theme,
    winner: int | None,
    marks: Marks,
) -> Image.Image:
    # A resignation or a timeout is not in the view, and may go against the count.
    ended = view._replace(result=Result("blocked", winner))
    table = lay_table(ended, marks, theme).scene.image()
    colours, width = colours_of(theme), table.width
    banner = Canvas(width, 124 + 84 * bool(figures), colours.rail, zoom=2)
    _verdict(banner, verdict, winner, (width / 2, 40), width - 44, colours)
    banner.text(headline, (width / 2, 94), _ENDING_TEXT, colours.text, room=width - 44)
    _figures(banner, figures, Box(0, 114, width, 94), colours)
    image = Image.new("RGB", (width, banner.height + table.height))
    image.paste(banner.image())
    image.paste(table.convert("RGB"), (0, banner.height))
    return image


def _verdict(
    canvas: Canvas, words: str, winner: int | None, centre: Point, room: int, colours: Colours
) -> None:
    if winner is None:
        canvas.text(words, centre, _VERDICT_TEXT, colours.accent, room=room)
        return
    x, y = centre
    left = x - min(room, _SYMBOL_ROOM + text_width(words, _VERDICT_TEXT)) / 2
    paint_symbol(canvas, winner, (left + 21, y), 42, colours)
    at = (left + _SYMBOL_ROOM, y)
    canvas.text(words, at, _VERDICT_TEXT, colours.accent, "l", room=room - _SYMBOL_ROOM)


def _stage(colours: Colours, *, festive: bool) -> Canvas:
    canvas = Canvas(_WIDTH, _HEIGHT, colours.felt, zoom=2)
    if festive:
        _rays(canvas, (_WIDTH / 2, 200), colours)
        _confetti(canvas, colours)
    return canvas


def _drop(figures: Figures) -> int:
    """How far down the rest goes if there are no figures at the foot."""
    return 0 if figures else _FIGURES_HEIGHT // 2


def put_figures(canvas: Canvas, figures: Figures, colours: Colours) -> None:
    if figures:
        foot = Box(0, canvas.height - _FIGURES_HEIGHT, _WIDTH, _FIGURES_HEIGHT)
        canvas.plate(foot, 0, colours.rail)
        _figures(canvas, figures, foot, colours)


def _figures(canvas: Canvas, figures: Figures, box: Box, colours: Colours) -> None:
    y = box.centre[1]
    for index, (label, value) in enumerate(figures):
        width = box.width / len(figures)
        x = box.x + width * (index + 0.5)
        canvas.text(
            value, (x, y - box.height * 0.16), box.height * 0.3, colours.text, room=width - 24
        )
        canvas.text(label, (x, y + box.height * 0.23), 20, colours.quiet, room=width - 24)
        if index:
            canvas.plate((x - width / 2, y - 32, 2, 64), 0, blend(colours.rail, colours.quiet, 0.3))


def _rays(canvas: Canvas, centre: Point, colours: Colours) -> None:
    for degrees in range(0, 360, 20):
        ray = turned(((0, 0), (-9, -100), (9, -100)), degrees)
        canvas.shape(ray, centre, _WIDTH, blend(colours.felt, colours.emboss, 0.6))


def _confetti(canvas: Canvas, colours: Colours) -> None:
    """Down both margins, clear of the words."""
    chance = random.Random(52)
    inks = (GOLD, *colours.emblems[:2], (240, 96, 110), colours.text)
    outlines = (*SUIT_OUTLINES, SPARKLE, star(5, 0.48))
    for index in range(28):
        reach = 22 + 46 * (index // 2 % 2) + chance.random() * 26
        x = reach if index % 2 else _WIDTH - reach
        y = 20 + index // 2 * 33 + chance.random() * 12
        outline = turned(outlines[index // 2 % len(outlines)], chance.random() * 80 - 40)
        canvas.shape(outline, (x, y), 16 + chance.random() * 14, inks[index % len(inks)])


def _hand(
    canvas: Canvas, codes: Sequence[str | None], centre: Point, scale: float, colours: Colours
) -> None:
    """A fan of cards. None is a back."""
    reach = 260 * scale
    for index, code in enumerate(codes):
        degrees = (index - (len(codes) - 1) / 2) * (13 if len(codes) > 3 else 9)
        x = centre[0] + reach * math.sin(math.radians(degrees))
        y = centre[1] + reach * (1 - math.cos(math.radians(degrees)))
        card = (
            cards.face(CARDS[code], FULL, colours, 4) if code else cards.back(0, FULL, colours, 4)
        )
        canvas.lay(card, (x, y), degrees, scale)
