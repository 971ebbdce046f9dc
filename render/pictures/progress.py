"""The picture of a shared daily: how the player got on, with no card in it."""

from render.art.canvas import Box, png_of, writable_name
from render.art.theme import GOLD, NIGHT, Colour, Theme, blend, colours_of
from render.pictures import chart
from render.pictures.chart import Chart
from render.pictures.posters import put_figures
from render.text import captions, scores
from render.text.language import _
from solitaire.service.dailies.kind import Daily
from solitaire.service.dailies.progress import Stage, stage_at
from solitaire.service.dailies.sharing import Shared

_HEIGHT = 730
_FILLS: dict[Stage, Colour] = {"clean": chart.GREEN, "undo": chart.YELLOW, "hint": chart.BLUE}


def draw_progress(shared: Shared, name: str, theme: Theme) -> bytes:
    view, score, (curve, stages) = shared
    colours, par = colours_of(theme), score.par
    name, home, total = writable_name(name), view.totals[0], view.variant.cards
    if home == total:
        text = _("{name} solved it!") if name else _("Solved!")
    else:
        text = _("{name} got {home} of {total} home") if name else _("{home} of {total} home")
    headline = text.format(name=name, home=home, total=total)
    subject = captions.daily_of(view.variant, Daily.of(view).day)
    canvas = chart.sheet(_HEIGHT, 400, headline, subject, colours)

    graph = Chart(canvas, Box(118, 214, 716, 276), (max(len(curve) - 1, par), 1), colours)
    graph.solo_axes()
    reached = [_FILLS.get(stages[stage_at(way)], chart.GREEN) for way in curve[:-1]]
    graph.areas(curve, [blend(colours.rail, fill, 0.85) for fill in reached])
    # Translators: As in golf: the solver's number of moves.
    graph.flag(par, _("Par {par}").format(par=par), GOLD, NIGHT)
    graph.line(curve, colours.text)

    keys = [(fill, scores.stage_name(stage)) for stage, fill in _FILLS.items()]
    chart.legend(canvas, 578, keys, colours)
    put_figures(canvas, scores.figures(view, score), colours)
    return png_of(canvas.image())
