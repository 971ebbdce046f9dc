"""The computer in a race. In a simultaneous game, the game's timer calls for each of its moves."""

import secrets
from contextlib import suppress
from functools import partial
from random import Random

from solitaire.rules.deals import Deal
from solitaire.rules.moves import DRAW, Move
from solitaire.rules.violations import RuleError
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, RefusedError, WorkerFailedError
from solitaire.service.games import steps
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Game
from solitaire.service.games.steps import Step
from solitaire.service.players.model import RACERS
from solitaire.service.races.clock import Run
from solitaire.service.races.kind import InRace
from solitaire.solver.players import racer

_LATE = 1000  # milliseconds that a computer may make up: timers come once a second


async def played_out(service: Service, deal: Deal, seconds: int, speed: racer.Speed) -> Run:
    """On a deal of its own nobody affects a computer, so its whole run is played beforehand."""
    search = service.workers.search
    played = await search.run(racer.attempt, deal, speed, seconds, secrets.randbits(60))
    run = Run("computer", [], played.home, [round(1000 * at) for at in played.reached])
    if played.stopped < seconds:
        run.end = "cleared" if played.home == deal.variant.cards else "resigned"
        run.stopped = round(1000 * played.stopped)
    return run


def seats_of(game: Game) -> list[int]:
    return [seat for seat, player in enumerate(game.players) if player.id in RACERS]


async def let_racers_play(service: Service, game: Game) -> None:
    """Each thinks outside the game's queue, and so can be beaten to a place like anyone."""
    kind = InRace.of(game)
    for seat in seats_of(game):
        if kind.runs[seat].next_move <= kind.race_clock.offset(service.instant()):
            with suppress(BusyError, WorkerFailedError):
                chance = Random(game.id + game.version + seat)
                seen = game.position.as_seat(seat)
                moves = await service.workers.quick.run(racer.choices, seen, chance)
                decide = partial(_play, service, seat, game.seats[seat].acted, moves[:1], chance)
                game = (await change_game(service, game.id, decide)).game


async def _play(
    service: Service, seat: int, acted: int, moves: list[Move], chance: Random, change: Change
) -> None:
    game, kind = change.game, InRace.of(change.game)
    if game.status != "running" or game.seats[seat].acted != acted:
        change.effect = "none"
        return
    run, speed = kind.runs[seat], RACERS[game.players[seat].id]
    pause = racer.pause_after(moves[0] if moves else DRAW, speed, chance)
    since = max(run.next_move, kind.race_clock.offset(service.instant()) - _LATE)
    run.next_move = since + round(pause * 1000)
    with suppress(RuleError, RefusedError):
        if moves:
            with kind.acting(change, seat):
                steps.take_step(change, Step(game.position).make(moves))
            game.seats[seat] = game.seats[seat]._replace(acted=game.version)
            kind.acted(change, seat, service.instant(), None)
    if not change.events:
        change.effect = "quiet"
