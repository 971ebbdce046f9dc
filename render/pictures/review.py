"""The plot of a solo game's review."""

from render.art.canvas import Box, Canvas, png_of
from render.art.theme import NIGHT, WHITE, Theme, blend, colours_of
from render.pictures import chart
from render.pictures.chart import WIDTH, Chart
from render.text import captions, reviews
from render.text.words import words_of
from solitaire.service.reviews.model import SoloReview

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
