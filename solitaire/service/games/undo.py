"""Going back and forth along the line of play. Each is an event; the log only grows."""

from solitaire.service.context import Service
from solitaire.service.errors import RefusedError
from solitaire.service.games import steps
from solitaire.service.games.change import Change
from solitaire.service.games.execute import Action, act, check_turn_length
from solitaire.service.games.model import Event, EventKind, Game
from solitaire.service.games.steps import Step


async def undo(service: Service, action: Action) -> Game:
    async def decide(change: Change, seat: int) -> None:
        game, line = change.game, change.game.details.line
        if not line.undoable:
            raise RefusedError(
                "In a match there is no undo once a card was turned, went home, or the turn ended"
                if game.kind == "match" and line.head != line.root
                else "There is nothing to undo"
            )
        check_turn_length(game)
        head = await _event(service, game, line.head)
        line.redo = change.log("undo", seat, parent=line.redo, target=head.version).version
        game.recent = game.recent[: -len(head.moves)]
        _go_back(change, await _event(service, game, head.parent), "undo")

    return await act(service, action, decide)


async def redo(service: Service, action: Action) -> Game:
    async def decide(change: Change, seat: int) -> None:
        game, line = change.game, change.game.details.line
        if line.redo is None:
            raise RefusedError("There is nothing to redo")
        check_turn_length(game)
        undone = await _event(service, game, line.redo)
        step = await _event(service, game, undone.target)
        change.log("redo", seat, target=step.version)
        steps.stand_on(game, step, "redo", Step(game.position).make(step.moves).played)
        line.redo = undone.parent
        line.length += 1
        steps.enforce_length(change)

    return await act(service, action, decide)


async def restart(service: Service, action: Action) -> Game:
    async def decide(change: Change, seat: int) -> None:
        game, line = change.game, change.game.details.line
        if game.kind == "match":
            raise RefusedError("A match can't be restarted")
        if line.head == line.root:
            raise RefusedError("This game is at its start")
        await _jump(service, change, line.root, "restart")

    return await act(service, action, decide)


async def rewind(service: Service, action: Action) -> Game:
    """Go back to the position that a hint named as the last one known to be winnable."""

    async def decide(change: Change, seat: int) -> None:
        hint = change.game.details.hint
        if hint is None or hint.back_to is None:
            raise RefusedError("No earlier position is known to be winnable. Ask for a hint first")
        await _jump(service, change, hint.back_to, "rewind")

    return await act(service, action, decide)


async def _jump(service: Service, change: Change, version: int, kind: EventKind) -> None:
    change.log(kind, 0, target=version)
    change.game.details.line.redo = None
    _go_back(change, await _event(service, change.game, version), kind)


def _go_back(change: Change, step: Event, kind: EventKind) -> None:
    line = change.game.details.line
    steps.stand_on(change.game, step, kind)
    line.undos += 1
    line.length += 1
    steps.enforce_length(change)


async def _event(service: Service, game: Game, version: int | None) -> Event:
    assert version is not None
    async with service.store.read() as tables:
        return await tables.games.event(game.id, version)
