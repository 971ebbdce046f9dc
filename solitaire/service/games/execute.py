"""`execute`: how every front end changes a game."""

from solitaire.rules.violations import RuleError, Violation
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError, StaleError
from solitaire.service.games import commands, hints, play, typed_rows, undo
from solitaire.service.games.change import change_game
from solitaire.service.games.kind import check_has, kind_of
from solitaire.service.games.model import Change, Game, Where
from solitaire.service.games.views import GameView, view_for
from solitaire.service.players.model import Player


async def execute(
    service: Service,
    actor: Player,
    game_id: int,
    command: commands.Command,
    command_id: str | None = None,
    seen_version: int | None = None,
    where: Where = "chat",
) -> GameView:
    """Commit the command, let the computer answer, and return what the actor then sees.

    A `command_id` that was used before, or a `seen_version` that the game has left behind, raises
    `StaleError`. A refusal raises `ReasonError`. Neither changes anything.
    """

    async def decide(change: Change) -> None:
        game, kind = change.game, kind_of(change.game)
        if isinstance(command, commands.Answer):
            await kind.answer(service, change, actor, command)
            return
        if game.status == "running":  # before or after, that it is not is the better reason
            check_has(game, type(command))
        if isinstance(command, commands.AnyTime):
            seat = _acting_seat(game, actor.id, seen_version, False)
            play.settle(change, seat, command)
        else:
            seat = _acting_seat(game, actor.id, seen_version, True)
            with kind.acting(change, seat):
                await _take_turn(service, change, seat, command)
            game.seats[seat] = game.seats[seat]._replace(
                acted=game.version, touched_at=service.clock()
            )
        kind.acted(change, seat, service.instant(), where)

    change = await change_game(service, game_id, decide, command_id)
    game = await kind_of(change.game).respond(service, change.game)
    return view_for(game, actor.id, service.now(), change.row)


async def _take_turn(service: Service, change: Change, seat: int, command: commands.OnTurn) -> None:
    match command:
        case commands.PlayTyped(text):
            await typed_rows.play_row(service, change, seat, text)
        case commands.Hint():
            await hints.give(service, change, seat)
        case commands.Undo():
            await undo.undo(service, change, seat)
        case commands.Redo():
            await undo.redo(service, change, seat)
        case commands.Restart():
            await undo.restart(service, change, seat)
        case commands.Rewind():
            await undo.rewind(service, change, seat)
        case _:
            play.move(change, command)


async def view_to_act(
    service: Service, actor: Player, game_id: int, seen_version: int | None, *, on_turn: bool = True
) -> GameView:
    """For what only leads up to a command. It is refused as the command would be."""
    game = await service.game(game_id)
    _acting_seat(game, actor.id, seen_version, on_turn)
    return view_for(game, actor.id, service.now())


def _acting_seat(game: Game, player_id: int, seen_version: int | None, on_turn: bool) -> int:
    seat, kind = game.own_seat(player_id), kind_of(game)
    oldest = kind.oldest_version(game, seat)
    if seen_version is not None and not oldest <= seen_version <= game.version:
        raise StaleError
    kind.check_may_act(game, seat, on_turn=on_turn)
    if game.status != "running":
        raise RuleError(Violation.GAME_OVER)
    if game.seats[seat].status == "resigned":
        raise RefusedError(Refusal.YOU_HAVE_RESIGNED)
    return seat


async def take_up(service: Service, actor: Player, game_id: int, where: Where = "chat") -> GameView:
    """Make a game the one that the player played last, without a move. A racer has now come."""

    async def decide(change: Change) -> None:
        game, seat = change.game, change.game.own_seat(actor.id)
        game.seats[seat] = game.seats[seat]._replace(touched_at=service.clock())
        if game.status in ("countdown", "running"):
            kind_of(game).arrive(change, seat, where)
            change.effect = "news" if change.events else "quiet"
        else:
            change.effect = "none"

    return view_for((await change_game(service, game_id, decide)).game, actor.id, service.now())


async def was_executed(service: Service, command_id: str) -> bool:
    """Tells a repeat from a command that was overtaken. Both raise `StaleError`."""
    async with service.store.read() as tables:
        return await tables.games.has_command(command_id)
