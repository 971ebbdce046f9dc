"""The computer's turns."""

import logging

from solitaire.service.context import Service
from solitaire.service.errors import BusyError, StoreUnavailableError, WorkerFailedError
from solitaire.service.games import steps
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Game
from solitaire.service.games.steps import Step
from solitaire.service.players.model import COMPUTER
from solitaire.solver.players.expert.worth import Stakes
from solitaire.solver.players.opponent import choose_turn

log = logging.getLogger(__name__)


async def let_computer_play(service: Service, game: Game) -> Game:
    """If that fails, the turn stays open, and the game's timer comes back to it."""

    async def decide(change: Change) -> None:
        game = change.game
        if _is_on_turn(game):
            level, seed = game.details.terms.level, game.id + game.version
            lane, stakes = service.workers.quick, stakes_of(game)
            moves = await lane.run(choose_turn, game.position, level, seed, stakes)
            seat = game.position.turn
            steps.take_step(change, Step(game.position).make(moves))
            game.seats[seat] = game.seats[seat]._replace(acted=game.version)
        else:
            change.effect = "none"

    try:
        while _is_on_turn(game):
            game = (await change_game(service, game.id, decide)).game
    except (BusyError, WorkerFailedError, StoreUnavailableError) as error:
        log.warning("The computer's turn in game %d has to wait: %r", game.id, error)
    return game


def stakes_of(game: Game) -> Stakes:
    """What the seat on turn plays this leg for."""
    first, seat = game.details.first_leg, game.position.turn
    if first is None:
        return Stakes(leg_follows=game.details.terms.two_legs)
    return Stakes(carried=first.counts[seat] - first.counts[1 - seat])


def _is_on_turn(game: Game) -> bool:
    return game.status == "running" and game.on_turn.id == COMPUTER
