"""What the page offers beside moving cards."""

from collections.abc import Iterator
from typing import Any

from render.text import live, names, prompts
from render.text.language import _
from render.text.parts import parts
from solitaire.rules import shortcuts
from solitaire.rules.legality import why_not
from solitaire.rules.moves import DRAW, FOUNDATION, pile_code
from solitaire.service.games.views import GameView
from solitaire.service.players.model import ANYONE, DELETED

Json = dict[str, Any]


def controls_of(view: GameView, offer: GameView | None) -> list[Json]:
    if view.status == "invited":
        return list(_answers(view))
    if view.seat is None:
        return []
    if view.status == "running":
        return [*_moves(view), *_stock_plays(view), *_endings(view)]
    return list(_again(view, offer)) if view.status == "over" else []


def _control(
    name: str, label: str, enabled: bool = True, confirm: str = "", **send: object
) -> Json:
    return {
        "name": name,
        "label": label,
        "enabled": enabled,
        "confirm": parts(confirm) or None,
        "send": send if "type" in send else {"type": "command", "name": name, **send},
    }


def _answers(view: GameView) -> Iterator[Json]:
    if view.is_challenger:
        yield _control("withdraw", _("Withdraw"))
    elif view.seat is not None or view.guest.id == ANYONE:
        yield _control("accept", _("Accept"))
        if view.seat is not None:
            yield _control("decline", _("Decline"))


def _moves(view: GameView) -> Iterator[Json]:
    on_turn, line, hint = view.may_move, view.line, view.hint
    yield _control("undo", _("Undo"), on_turn and line.undoable)
    yield _control("redo", _("Redo"), on_turn and line.redo is not None)
    if hint and hint.moves:
        yield _control("follow_hint", _("Play hint"))
    elif view.mode.has_hints:
        yield _control("hint", _("Hint"), hint is None)
    can_home = on_turn and any(move.target == FOUNDATION for move in view.legal)
    yield _control("all_home", _("All home"), can_home)
    if shortcuts.has_waste_shortcuts(view.position):
        yield _control("next_playable", _("Next playable"), not why_not(view.position, DRAW))
    if view.has_way_back:
        yield _control("rewind", _("Back to winnable"))
    if view.mode.free_undo:
        yield _control("restart", _("Restart"), not line.is_at_start)


def _stock_plays(view: GameView) -> Iterator[Json]:
    for offer in shortcuts.stock_plays(view.position):
        label = _("Stock {move}").format(move=names.stock_play(view.variant, offer))
        yield _control("from_stock", label, draws=offer.draws, target=pile_code(offer.target))


def _endings(view: GameView) -> Iterator[Json]:
    if view.count_offer is not None:
        if view.count_offer != view.seat:
            yield _control("count", _("Agree to count"))
        yield _control("play_on", _("Play on"))
    elif view.mode.has_rivals:
        question = prompts.count_question(view) if view.against_computer else ""
        yield _control("count", _("Count now"), not view.computer_is_behind, question)
    yield _control("resign", _("Resign"), confirm=live.resign_question(view))


def _again(view: GameView, offer: GameView | None) -> Iterator[Json]:
    if not view.mode.has_rivals:
        if view.day is None:
            variant = view.variant.key
            yield _control("new_deal", _("New deal"), type="start", kind="solo", variant=variant)
    elif all(player.id != DELETED for player in view.players):
        label = _("Accept the rematch") if offer else _("Rematch")
        yield _control("rematch", label, type="start", kind="rematch", game=str(view.id))
