"""What a viewer is offered beside moving cards. Front ends only lay it out."""

from collections.abc import Iterator
from typing import NamedTuple

from solitaire.rules import shortcuts
from solitaire.rules.legality import why_not
from solitaire.rules.moves import DRAW
from solitaire.service.games import commands
from solitaire.service.games.views import GameView


class Offer(NamedTuple):
    name: str  # of a command, or of what a front end opens: a new game, a review, a record
    enabled: bool = True
    asks_first: bool = False
    is_pressing: bool = False  # it answers what the board has just said


Offers = dict[str, Offer]


def offers(view: GameView, *, shared: bool = False) -> Offers:
    """A `shared` board, which many read, offers what any of its players may do."""
    if view.status == "invited":
        found = _answers(view, shared)
    elif view.is_in_play:
        is_player = shared or view.seat is not None
        found = _in_play(view, shared) if is_player else iter(())
    else:
        found = _afterwards(view, shared)
    return {offer.name: offer for offer in found}


def _answers(view: GameView, shared: bool) -> Iterator[Offer]:
    is_open = any(player.kind == "vacant" for player in view.players)
    is_invited = shared or view.seat not in (None, view.kind.inviter)
    if is_invited or (is_open and view.seat is None):
        yield Offer("accept")
    if is_invited and not is_open:
        yield Offer("decline")
    if shared or view.is_challenger:
        yield Offer("withdraw")


def _in_play(view: GameView, shared: bool) -> Iterator[Offer]:
    line, hint, on_turn = view.line, view.hint, shared or view.may_move
    may_draw = on_turn and not why_not(view.position, DRAW)
    yield Offer("draw", may_draw)
    if view.has(commands.Undo):
        yield Offer("undo", on_turn and line.undoable)
        yield Offer("redo", on_turn and line.redo is not None)
    if hint and hint.moves and view.has(commands.FollowHint):
        yield Offer("follow", on_turn)
    elif view.has(commands.Hint):
        yield Offer("hint", on_turn and hint is None)
    if view.has(commands.AllHome):
        yield Offer("home", on_turn and view.can_go_home)
    if shortcuts.has_waste_shortcuts(view.position):
        yield Offer("next", may_draw)
    if view.has(commands.Restart):
        yield from _ways_back(view)
    if view.counting:
        has_agreed = view.seat in view.counting and not (shared and len(view.readers) > 1)
        yield Offer("count", not has_agreed, asks_first=True, is_pressing=True)
        yield Offer("play-on", is_pressing=True)
    elif view.has(commands.Count):
        yield Offer("count", view.kind.may_count(view), asks_first=True)
    yield from map(Offer, view.kind.aids)
    if view.against_computer and view.is_new and view.has(commands.Hint):
        yield Offer("lesson")
    yield Offer(view.kind.way_out, asks_first=view.kind.way_out == "resign")


def _ways_back(view: GameView) -> Iterator[Offer]:
    is_lost = view.is_stuck or bool(view.hint and not view.hint.moves)
    if view.has_way_back:
        yield Offer("rewind", is_pressing=True)
    may_restart = not view.line.is_at_start
    yield Offer("restart", may_restart, is_pressing=is_lost and may_restart)
    if view.kind.sequel == "again":
        yield Offer("redeal", asks_first=view.line.length > 0, is_pressing=is_lost)


def _afterwards(view: GameView, shared: bool) -> Iterator[Offer]:
    if view.status != "over":
        return
    is_player = shared or view.seat is not None
    if view.kind.sequel and is_player and all(player.kind != "deleted" for player in view.players):
        yield Offer(view.kind.sequel)
    if view.seat is not None and view.players[view.seat].kind == "guest":
        return
    if view.has_review:
        yield Offer("review")
    if not view.why_secret:
        yield Offer("replay")
        yield Offer("export")
    if is_player:
        yield from map(Offer, view.kind.further_offers(view.players))
