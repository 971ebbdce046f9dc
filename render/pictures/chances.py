"""The plot of a match's win chance."""

from render.art.canvas import Box, png_of
from render.art.theme import WHITE, Theme, blend, colours_of
from render.pictures import chart
from render.pictures.chart import SMALL_TEXT, WIDTH, Chart
from render.text import coaching, formats
from render.text.language import _, pgettext
from solitaire.service.reviews.match import MatchReview

_BADGE = 22  # radius


def draw_chances(review: MatchReview, theme: Theme) -> bytes:
    """Each player's share of the height has their colour."""
    colours, curve = colours_of(theme), review.chances * (2 if len(review.chances) == 1 else 1)
    turns, subject = len(curve) - 1, _("Your win chance, turn by turn")
    canvas = chart.sheet(590, 428, coaching.headline(review), subject, colours)
    graph = Chart(canvas, Box(130, 214, 704, 304), (turns, 1), colours)
    own, rivals = (colours.emblems[seat] for seat in (review.seat, 1 - review.seat))
    graph.areas([1] * len(curve), [blend(colours.rail, rivals, 0.3)] * turns)
    graph.areas(curve, [blend(colours.rail, own, 0.65)] * turns)
    graph.axes({share: formats.percent(share) for share in (0, 0.5, 1)}, pgettext("axis", "turns"))
    if review.second_leg is not None:
        graph.flag(review.second_leg, _("Leg 2"), colours.text, colours.rail)
    graph.line(curve, colours.text)
    right = 0.0
    for number, mistake in enumerate(review.mistakes, 1):
        turn = min(mistake.turn, turns)
        x, y = graph.at(turn, curve[turn])
        # Badges stand beside the curve, and make room for each other.
        right = max(x, right + 2 * _BADGE + 6)
        badge = min(right, WIDTH - _BADGE), y + (-60 if curve[turn] < 0.75 else 60)
        canvas.stroke(((x, y), badge), (0, 0), 100, colours.text, 3)
        canvas.disc((x, y), 8, chart.RED, WHITE, 2)
        canvas.disc(badge, _BADGE, chart.RED, WHITE, 3)
        canvas.text(str(number), badge, SMALL_TEXT, WHITE)
    return png_of(canvas.image())
