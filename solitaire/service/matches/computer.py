"""The computer's turns."""

import logging
from collections.abc import Callable

from solitaire.service.context import Service
from solitaire.service.errors import BusyError, StoreUnavailableError, WorkerFailedError
from solitaire.service.games import steps
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Game
from solitaire.service.games.steps import Step
from solitaire.service.players.model import COMPUTER
from solitaire.solver.players.expert.worth import Stakes
from solitaire.solver.players.opponent import Level, choose_turn

log = logging.getLogger(__name__)


async def let_computer_play(
    service: Service, game: Game, level: Level, stakes_of: Callable[[Game], Stakes]
) -> Game:
    """If that fails, the turn stays open, and the game's timer comes back to it."""

    async def decide(change: Change) -> None:
        game = change.game
        if is_on_turn(game):
            lane, seed = service.workers.quick, game.id + game.version
            stakes = stakes_of(game)
            moves = await lane.run(choose_turn, game.position, level, seed, stakes)
            seat = game.position.turn
            steps.take_step(change, Step(game.position).make(moves))
            game.seats[seat] = game.seats[seat]._replace(acted=game.version)
        else:
            change.effect = "none"

    try:
        while is_on_turn(game):
            game = (await change_game(service, game.id, decide)).game
    except (BusyError, WorkerFailedError, StoreUnavailableError) as error:
        log.warning("The computer's turn in game %d has to wait: %r", game.id, error)
    return game


def is_on_turn(game: Game) -> bool:
    return game.status == "running" and game.on_turn.id == COMPUTER
