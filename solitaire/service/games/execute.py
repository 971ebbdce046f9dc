"""What a player does in a running game."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from solitaire.rules import shortcuts
from solitaire.rules.legality import GAME_OVER, why_not
from solitaire.rules.moves import DRAW, Move
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import (
    BusyError,
    RefusedError,
    StaleError,
    StoreUnavailableError,
    WorkerFailedError,
)
from solitaire.service.games import clocks, steps
from solitaire.service.games.change import Change, change_game
from solitaire.service.games.model import Game
from solitaire.service.games.steps import Step
from solitaire.service.players.model import COMPUTER
from solitaire.solver.opponent import choose_turn


class Action(NamedTuple):
    player_id: int
    game_id: int
    interaction_id: int | None
    version: int | None = None  # of the board that was clicked; a slash command has none
    # Told of the game as it will be if the commit goes through, where nothing more is to follow.
    foresee: Callable[[Game], None] | None = None


def check_seat(game: Game, player_id: int) -> int:
    seat = game.seat_of(player_id)
    if seat is None:
        raise RefusedError(
            "This is someone else's match. Start your own with `/challenge`"
            if game.kind == "match"
            else "This is someone else's game. Start your own with `/play`"
        )
    return seat


def check(game: Game, action: Action, *, on_turn: bool = True) -> int:
    """The player's seat, if they may act now."""
    seat = check_seat(game, action.player_id)
    if action.version not in (None, game.version):
        raise StaleError(game)
    if game.status != "running":
        raise RefusedError(GAME_OVER)
    if on_turn and seat != game.position.turn:
        raise RefusedError("It's not your turn")
    return seat


async def act(
    service: Service,
    action: Action,
    decide: Callable[[Change, int], Awaitable[None]],
    *,
    on_turn: bool = True,
) -> Game:
    """Check the seat, commit what `decide` does, and let the computer answer."""

    async def checked(change: Change) -> None:
        seat = check(change.game, action, on_turn=on_turn)
        if on_turn and change.game.kind == "match":
            clocks.note_presence(change.game, change.now)
        await decide(change, seat)
        if (
            action.foresee
            and change.game.status == "running"
            and change.game.on_turn.id != COMPUTER
        ):
            action.foresee(change.game)

    game = await change_game(service, action.game_id, checked, action.interaction_id)
    return await let_computer_play(service, game)


async def let_computer_play(service: Service, game: Game) -> Game:
    """If that fails, the turn stays open, and the game's timer comes back to it."""

    async def decide(change: Change) -> None:
        game = change.game
        if _computer_is_on_turn(game):
            level, seed = game.details.terms.level, game.id + game.version
            moves = await service.workers.quick.run(choose_turn, game.position, level, seed)
            steps.take_step(change, Step(game.position).make(moves))

    with suppress(BusyError, WorkerFailedError, StoreUnavailableError):
        while _computer_is_on_turn(game):
            game = await change_game(service, game.id, decide)
    return game


def _computer_is_on_turn(game: Game) -> bool:
    return game.status == "running" and game.on_turn.id == COMPUTER


async def play(service: Service, action: Action, choose: Callable[[Game], Sequence[Move]]) -> Game:
    """Play, as one step, the moves that `choose` picks for the game as it stands."""

    async def decide(change: Change, _seat: int) -> None:
        take(change, Step.on(change.game).make(choose(change.game)))

    return await act(service, action, decide)


def take(change: Change, step: Step) -> None:
    if step.played[-1].move != DRAW:
        check_turn_length(change.game)
    steps.take_step(change, step)


def check_turn_length(game: Game) -> None:
    if game.details.turn_actions > limits.ACTIONS_IN_A_TURN:
        raise RefusedError("That is enough for one turn: draw to end it")


def next_playable(game: Game) -> Sequence[Move]:
    if moves := shortcuts.next_playable(game.position):
        return moves
    raise RefusedError(why_not(game.position, DRAW) or "This game has no such shortcut")


def all_home(game: Game) -> Sequence[Move]:
    if moves := shortcuts.all_home(game.position):
        return moves
    raise RefusedError("No card can go home now")


def from_stock(game: Game, draws: int, target: int) -> Sequence[Move]:
    for offer in shortcuts.stock_plays(game.position):
        if (offer.draws, offer.target) == (draws, target):
            return offer.moves
    raise RefusedError("That card is not on offer now")


async def resign(service: Service, action: Action) -> Game:
    async def decide(change: Change, seat: int) -> None:
        steps.end_game(change, "resignation", 1 - seat if change.game.kind == "match" else None)

    return await act(service, action, decide, on_turn=False)


async def offer_count(service: Service, action: Action) -> Game:
    """Offer to count now, or agree to the other's offer."""

    async def decide(change: Change, seat: int) -> None:
        game = change.game
        if game.against_computer and game.totals[0] > game.totals[1]:
            raise RefusedError("The computer is behind, and plays on")
        if game.details.count_offer == seat:
            raise RefusedError("You have offered that. It is for your opponent to agree")
        if game.against_computer or game.details.count_offer == 1 - seat:
            steps.end_leg(change, "agreement")
        else:
            game.details.count_offer = seat

    return await act(service, action, decide, on_turn=False)


async def play_on(service: Service, action: Action) -> Game:
    """Turn down an offer to count, or take one's own back."""

    async def decide(change: Change, _seat: int) -> None:
        change.game.details.count_offer = None

    return await act(service, action, decide, on_turn=False)
