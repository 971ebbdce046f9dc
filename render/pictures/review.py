"""The plot of a solo game's review."""

from render.art.canvas import Box, png_of
from render.art.theme import NIGHT, WHITE, Theme, blend, colours_of
from render.pictures import chart
from render.pictures.chart import Chart
from render.text import reviews
from render.text.language import NP_, pgettext
from render.text.words import words_of
from solitaire.service.reviews.model import SoloReview

_FILLS = {"won": chart.GREEN, "unknown": chart.GREY, "lost": chart.RED}
_NAMES = {
    "won": NP_("plot legend", "Winnable"),
    "unknown": NP_("plot legend", "Unknown"),
    "lost": NP_("plot legend", "Lost"),
}


def draw_solo_review(review: SoloReview, theme: Theme) -> bytes:
    colours, verdicts = colours_of(theme), _verdicts(review)
    curve = review.curve + review.curve[-1:] * (len(verdicts) + 1 - len(review.curve))
    subject = words_of(review.view).subject()
    canvas = chart.sheet(610, 400, reviews.headline(review), subject, colours)
    graph = Chart(canvas, Box(118, 214, 716, 276), (len(verdicts), 1), colours)
    graph.areas([1] * len(curve), [blend(colours.rail, _FILLS[one], 0.4) for one in verdicts])
    graph.solo_axes()
    graph.areas(curve, [_FILLS[one] for one in verdicts])
    if review.fork and review.fork.played:
        fill, ink = (chart.RED, WHITE) if review.is_to_blame else (chart.GREEN, NIGHT)
        graph.flag(review.winnable_to or 0, reviews.flag(review), fill, ink)
    graph.line(curve, colours.text)
    keys = [(fill, pgettext(*_NAMES[one])) for one, fill in _FILLS.items() if one in verdicts]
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
