"""What the page offers beside moving cards."""

from collections.abc import Iterator

from bot.web.protocol import Json
from render.text import live, names, prompts
from render.text.language import _
from render.text.parts import parts
from solitaire.rules import shortcuts
from solitaire.rules.legality import why_not
from solitaire.rules.moves import DRAW, pile_code
from solitaire.service.games.views import GameView
from solitaire.service.players.model import ANYONE, DELETED
from solitaire.service.reviews.reviewing import has_review


def controls_of(view: GameView, offer: GameView | None) -> list[Json]:
    if view.status == "invited":
        return list(_answers(view))
    if view.seat is None or (view.heat and not view.is_in_play):
        return list(sheets_of(view))
    if view.status == "running":
        return [*_moves(view), *_stock_plays(view), *_endings(view)]
    return [*_again(view, offer), *sheets_of(view)] if view.status == "over" else []


def control(name: str, label: str, enabled: bool = True, confirm: str = "", **send: object) -> Json:
    return {
        "name": name,
        "label": label,
        "enabled": enabled,
        "confirm": parts(confirm) or None,
        "send": send if "type" in send else {"type": "command", "name": name, **send},
    }


def _answers(view: GameView) -> Iterator[Json]:
    if view.is_challenger:
        # Translators: A button: take back your challenge.
        yield control("withdraw", _("Withdraw"))
    elif view.seat is not None or view.guest.id == ANYONE:
        yield control("accept", _("Accept"))
        if view.seat is not None:
            yield control("decline", _("Decline"))


def _moves(view: GameView) -> Iterator[Json]:
    on_turn, line, hint = view.may_move, view.line, view.hint
    if not view.mode.is_simultaneous:
        yield control("undo", _("Undo"), on_turn and line.undoable)
        yield control("redo", _("Redo"), on_turn and line.redo is not None)
    if hint and hint.moves:
        yield control("follow_hint", _("Play hint"))
    elif view.mode.has_hints:
        yield control("hint", _("Hint"), hint is None)
    yield control("all_home", _("All home"), on_turn and view.can_go_home)
    if shortcuts.has_waste_shortcuts(view.position):
        yield control("next_playable", _("Next playable"), not why_not(view.position, DRAW))
    if view.has_way_back:
        # Translators: A button: go back to where the game could be won. About 20 letters.
        yield control("rewind", _("Back to winnable"))
    if view.mode.free_undo:
        # Translators: A button: the same cards from the start.
        yield control("restart", _("Restart"), not line.is_at_start)


def _stock_plays(view: GameView) -> Iterator[Json]:
    for offer in shortcuts.stock_plays(view.position):
        label = _("Stock {move}").format(move=names.stock_play(view.variant, offer))
        yield control("from_stock", label, draws=offer.draws, target=pile_code(offer.target))


def _endings(view: GameView) -> Iterator[Json]:
    if view.counting:
        if view.seat not in view.counting:
            yield control("count", _("Agree to count"), confirm=live.agree_question(view))
        # Translators: A button: refuse to stop and count.
        yield control("play_on", _("Play on"))
    elif view.mode.has_rivals:
        question = prompts.count_question(view) if view.against_computer or view.heat else ""
        # Translators: A button: stop, and let the cards home decide. About 12 letters.
        yield control("count", _("Count now"), not view.computer_is_behind, question)
    # Translators: A button: give up. About 10 letters.
    yield control("resign", _("Resign"), confirm=live.resign_question(view))


def _again(view: GameView, offer: GameView | None) -> Iterator[Json]:
    if not view.mode.has_rivals:
        if view.day is None:
            variant = view.variant.key
            # Translators: A button: a new game with other cards. About 12 letters.
            yield control("new_deal", _("New deal"), type="start", kind="solo", variant=variant)
    elif offer and offer.status == "running":
        yield control("rematch", _("Go to the rematch"), type="open", game=str(offer.id))
    elif offer and not offer.is_challenger:
        label = _("Accept the rematch")
        yield control("rematch", label, type="start", kind="accept", game=str(offer.id))
    elif all(player.id != DELETED for player in view.players):
        yield control("rematch", _("Rematch"), type="start", kind="rematch", game=str(view.id))


def sheets_of(view: GameView) -> Iterator[Json]:
    if view.score and view.seat is not None:
        yield control("share", _("Share"), type="share", game=str(view.id))
    if has_review(view):
        yield control("review", _("Review"), type="review", game=str(view.id))
