"""Advice and guidance under a running game's board."""

from render.text.language import _, ngettext
from render.text.markup import bold
from render.text.names import move_labels
from render.text.reasons import say
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, parse_line
from solitaire.service.games.commands import Restart
from solitaire.service.games.model import GivenHint
from solitaire.service.games.views import GameView


def advice(view: GameView, *, thinking: bool = False) -> str:
    if thinking:
        return "💡 " + _("Thinking…")
    if view.hint:
        return "💡 " + _hint(view, view.hint)
    if view.has(Restart) and view.is_stuck:
        return _("**No progress is possible from here.** Undo, or start again.")
    return ""


def _hint(view: GameView, hint: GivenHint) -> str:
    moves, can_go_back = parse_line(hint.moves), hint.back_to is not None
    if hint.verdict == "lost":
        way_back = " " + _("You can go back to where it could.") if can_go_back else ""
        return _("**This game can no longer be won from here.**") + way_back
    if not moves:
        way_back = " " + _("You can go back to where it could be won.") if can_go_back else ""
        return _("I see no move that gets any further: this game is probably lost.") + way_back
    if moves[0] != DRAW:
        what = move_labels(view.position, view.legal)[moves[0]]
    elif view.variant.deals_rows:
        what = _("Deal a row")
    elif len(moves) == 1:
        what = _("Draw")
    else:
        text = ngettext("Draw {count} time", "Draw {count} times", len(moves))
        what = text.format(count=len(moves))
    guess = " " + _("This is a guess: I found no sure win.") if hint.verdict == "unknown" else ""
    return f"{bold(what)}: {say(hint.reason)}{guess}"


def which_move() -> str:
    return _("More than one move fits. Which do you mean?")


def where_to(view: GameView, picked: int) -> str:
    if picked == FOUNDATION:
        return _("Tap the column to take a card back to.")
    if picked == WASTE:
        text = _("From the waste ({card}): tap where it should go, or the pile again for home.")
    elif picked == RESERVE:
        text = _("From the reserve ({card}): tap where it should go, or the pile again for home.")
    else:
        text = _("From column {n} ({card}): tap where it should go, or the pile again for home.")
    return text.format(card=view.position.layout.face_up(picked)[-1], n=picked + 1)
