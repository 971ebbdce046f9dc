"""The picture of a shared daily: how the player got on, with no card in it."""

from render.art.canvas import Box, Canvas, png_of, writable_name
from render.art.theme import GOLD, NIGHT, Theme, blend, colours_of
from render.pictures import chart
from render.pictures.chart import WIDTH, Chart
from render.pictures.posters import put_figures
from render.text import captions, scores
from solitaire.service.dailies.kind import Daily
from solitaire.service.dailies.progress import Stage, stage_at
from solitaire.service.dailies.sharing import Shared

_HEIGHT = 730
_FILLS = {"clean": chart.GREEN, "undo": chart.YELLOW, "hint": chart.BLUE}


def draw_progress(shared: Shared, name: str, theme: Theme) -> bytes:
    view, score, (curve, stages) = shared
    colours, par = colours_of(theme), score.par
    canvas = Canvas(WIDTH, _HEIGHT, colours.felt, zoom=2)
    headline = captions.progress_headline(writable_name(name), view.totals[0], view.variant)
    chart.heading(canvas, headline, captions.daily_of(view.variant, Daily.of(view).day), colours)

    canvas.plate((16, 146, WIDTH - 32, 400), 20, colours.rail)
    graph = Chart(canvas, Box(118, 214, 716, 276), (max(len(curve) - 1, par), 1), colours)
    graph.axes(captions.shares_of_the_way(), captions.moves_axis())
    reached = [_FILLS.get(stages[stage_at(way)], chart.GREEN) for way in curve[:-1]]
    graph.areas(curve, [blend(colours.rail, fill, 0.85) for fill in reached])
    graph.flag(par, captions.par_flag(par), GOLD, NIGHT)
    graph.line(curve, colours.text)

    kinds: tuple[Stage, ...] = ("clean", "undo", "hint")
    chart.legend(canvas, 578, [(_FILLS[kind], scores.stage_name(kind)) for kind in kinds], colours)
    put_figures(canvas, scores.figures(view, score), colours)
    return png_of(canvas.image())
