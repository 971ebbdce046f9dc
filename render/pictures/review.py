"""The plots of a review."""

from render.art.canvas import Box, Canvas, png_of, writable_name
from render.art.cards import paint_symbol
from render.art.theme import NIGHT, WHITE, Colours, Theme, blend, colours_of
from render.pictures import chart
from render.pictures.chart import SMALL_TEXT, WIDTH, Chart
from render.text import captions, names, reviews
from render.text.language import _
from render.text.words import words_of
from solitaire.service.games.views import GameView
from solitaire.service.reviews.model import SoloReview
from solitaire.solver.advice.review_match import Course

_FILLS = {"won": chart.GREEN, "unknown": chart.GREY, "lost": chart.RED}


def draw_solo_review(review: SoloReview, theme: Theme) -> bytes:
    colours, verdicts = colours_of(theme), _verdicts(review)
    curve = review.curve + review.curve[-1:] * (len(verdicts) + 1 - len(review.curve))
    canvas = Canvas(WIDTH, 610, colours.felt, zoom=2)
    chart.heading(canvas, reviews.headline(review), words_of(review.view).subject(), colours)
    canvas.plate((16, 146, WIDTH - 32, 400), 20, colours.rail)
    graph = Chart(canvas, Box(118, 214, 716, 276), (len(verdicts), 1), colours)
    graph.areas([1] * len(curve), [blend(colours.rail, _FILLS[one], 0.4) for one in verdicts])
    graph.axes(captions.shares_of_the_way(), captions.moves_axis())
    graph.areas(curve, [_FILLS[one] for one in verdicts])
    if review.fork and review.fork.played:
        fill, ink = (chart.RED, WHITE) if review.is_to_blame else (chart.GREEN, NIGHT)
        graph.flag(review.winnable_to or 0, reviews.flag(review), fill, ink)
    graph.line(curve, colours.text)
    words = reviews.verdict_names()
    keys = [(fill, words[one]) for one, fill in _FILLS.items() if one in verdicts]
    chart.legend(canvas, 578, keys, colours)
    return png_of(canvas.image())


def _verdicts(review: SoloReview) -> list[str]:
    """Of the position that each move led to. One more shows an end that no card move made."""
    won, lost = review.winnable_to, review.lost_from
    steps = max(len(review.curve) - 1, lost or 1)
    if review.fork and review.fork.played is None:
        return ["won"] * steps
    return [
        "won" if move <= (won or 0) else "lost" if lost is not None and move >= lost else "unknown"
        for move in range(1, steps + 1)
    ]


def draw_match_review(view: GameView, leg: int, course: Course, theme: Theme) -> bytes:
    colours = colours_of(theme)
    canvas = Canvas(WIDTH, 640, colours.felt, zoom=2)
    headline = reviews.match_headline(view, leg)
    canvas.text(headline, (32, 52), 34, colours.accent, "l", room=WIDTH - 64)
    _players(canvas, view, course, colours)
    canvas.plate((16, 164, WIDTH - 32, 412), 20, colours.rail)
    step = next(
        one for one in (1, 2, 3, 4, 5, 6, 8, 10, 13) if 4 * one >= max(map(max, course.homes))
    )
    turns = max(1, len(course.homes[0]) - 1)
    graph = Chart(canvas, Box(84, 196, 750, 324), (turns, 4 * step), colours)
    graph.axes({step * n: str(step * n) for n in range(5)}, reviews.turns_axis())
    inks = colours.backs if theme.light else colours.seats
    # The wider line lies under the other, so that both show where they run together.
    for seat, homes in enumerate(course.homes):
        graph.line(homes, inks[seat], 9 - 4 * seat)
    for giver, turn in {(gift.giver, gift.turn) for gift in course.gifts}:
        centre = graph.at(turn, course.homes[1 - giver][turn])
        canvas.disc(centre, 11, colours.rail, inks[1 - giver], 4)
    canvas.text(reviews.gift_note(), (WIDTH / 2, 608), SMALL_TEXT, colours.text, room=WIDTH - 64)
    return png_of(canvas.image())


def _players(canvas: Canvas, view: GameView, course: Course, colours: Colours) -> None:
    for seat, homes in enumerate(course.homes):
        x = 32 + seat * (WIDTH - 32) // 2
        name = writable_name(names.player_name(view, seat)) or _(captions.SEAT_NAMES[seat])
        paint_symbol(canvas, seat, (x + 20, 118), 40, colours)
        canvas.text(str(homes[-1]), (x + 82, 118), 30, colours.text)
        canvas.text(name, (x + 124, 118), 22, colours.text, "l", room=276)
