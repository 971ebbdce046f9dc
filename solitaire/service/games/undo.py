"""Going back and forth along the line of play. Each is an event; the log only grows."""

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import commands, hints, steps
from solitaire.service.games.change import event_at
from solitaire.service.games.kind import check_has, kind_of
from solitaire.service.games.model import Change, Event, EventKind
from solitaire.service.games.steps import Step


async def undo(service: Service, change: Change, seat: int) -> None:
    game, line = change.game, change.game.details.line
    check_has(game, commands.Undo)
    if not line.undoable:
        at_start = line.head == line.root
        raise RefusedError(Refusal.NOTHING_TO_UNDO if at_start else Refusal.NO_UNDO_IN_MATCH)
    kind_of(game).check_turn_length()
    head = await event_at(service, change, line.head)
    before = await event_at(service, change, head.parent)
    line.redo = change.log("undo", seat, parent=line.redo, target=head.version).version
    game.recent = game.recent[: -len(head.moves)]
    _go_back(change, before, "undo")


async def redo(service: Service, change: Change, seat: int) -> None:
    game, line = change.game, change.game.details.line
    if line.redo is None:
        raise RefusedError(Refusal.NOTHING_TO_REDO)
    kind_of(game).check_turn_length()
    undone = await event_at(service, change, line.redo)
    step = await event_at(service, change, undone.target)
    change.log("redo", seat, target=step.version)
    played = Step(game.position).make(step.moves).played if step.moves else ()
    steps.stand_on(game, step, "redo", played)
    line.redo = undone.parent
    line.length += 1
    steps.enforce_length(change)


async def restart(service: Service, change: Change, seat: int) -> None:
    line = change.game.details.line
    if line.is_at_start:
        raise RefusedError(Refusal.AT_THE_START)
    _jump(change, seat, await event_at(service, change, line.root), "restart")


async def rewind(service: Service, change: Change, seat: int) -> None:
    version = await hints.way_back(service, change, seat)
    _jump(change, seat, await event_at(service, change, version), "rewind")


def _jump(change: Change, seat: int, to: Event, kind: EventKind) -> None:
    """A step of its own, so that it can be undone."""
    line, same = change.game.details.line, {"position": to.position, "card_moves": to.card_moves}
    line.redo = None
    step = change.log(kind, seat, parent=line.head, target=to.version, undoable=True, **same)
    _go_back(change, step, kind)


def _go_back(change: Change, step: Event, kind: EventKind) -> None:
    line = change.game.details.line
    line.fewest_down = change.game.fewest_down
    steps.stand_on(change.game, step, kind)
    line.undos += 1
    line.length += 1
    steps.enforce_length(change)
