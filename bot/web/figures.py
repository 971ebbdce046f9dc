"""The time and the moves of a solo game, as the page gets them."""

from bot.web.protocol import Json
from render.text import formats
from render.text.bests import beside
from render.text.language import _, pgettext
from solitaire.service.games.model import Outcome
from solitaire.service.games.views import GameView
from solitaire.service.results.model import Bests


def figures_of(view: GameView) -> Json | None:
    if (elapsed := view.elapsed) is None:
        return None
    return {**elapsed._asdict(), "moves": view.line.card_moves}


def tiles_of(view: GameView, outcome: Outcome) -> list[Json]:
    """For its result. Only the player is told their bests."""
    if (elapsed := view.elapsed) is None:
        return []
    line, par = view.line, view.kind.par
    bests = outcome.bests if outcome.bests and view.seat is not None else Bests()
    best_time = None if bests.seconds is None else formats.duration(bests.seconds)
    best_moves = None if bests.moves is None else formats.number(bests.moves)
    moves = formats.number(line.card_moves)
    tiles = (
        (
            pgettext("time taken", "Time"),
            formats.duration(elapsed.seconds),
            beside(best_time, is_new=bests.is_new_time),
        ),
        (
            _("Moves / par") if par else _("Moves"),
            f"{moves} / {par}" if par else moves,
            beside(best_moves, is_new=bests.is_new_moves),
        ),
        (_("Undos"), formats.number(line.undos), ""),
        (_("Hints"), formats.number(line.hints), ""),
    )
    return [{"label": label, "value": value, "note": note} for label, value, note in tiles]
