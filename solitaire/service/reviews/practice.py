"""Play from here: a new game that takes a finished one up in the middle, and counts for nothing."""

import asyncio
from collections.abc import Sequence

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import steps
from solitaire.service.games.kind import Recorded, kind_of
from solitaire.service.games.model import Change, Details, Event, Game, Seat
from solitaire.service.games.start import admit, new_game, store_new
from solitaire.service.games.steps import Step
from solitaire.service.games.views import GameView, view_for
from solitaire.service.players.model import COMPUTER, Player, Preferences, Request
from solitaire.service.reviews.reviewing import cards_of

_DOUBLE_TAP = 10  # seconds


async def play_from(service: Service, request: Request, game_id: int, at: int) -> GameView:
    """`at` counts the moves of its records. Those are played again, so that it has a whole record.

    The player takes the seat that is then on turn, and the computer any other.
    """
    await cards_of(service, request.player.id, game_id)
    old = await service.game(game_id)
    plan = _plan(old, at) if len(old.seats) == 1 else ""
    async with service.store.read() as tables:
        running = await tables.games.of_player(request.player.id, "running", 1)
        log = await tables.games.log(game_id)
    for game in running:
        is_fresh = game.created_at > service.now() - _DOUBLE_TAP
        if is_fresh and game.details.taken_from == (game_id, at):
            return view_for(game, request.player.id, service.now())
    player = await admit(service, request.player)
    # The log has the automatic moves written out, by whatever settings they were played.
    by_hand = player._replace(preferences=Preferences(autoplay=False, end_turn="never"))
    details = Details(private=old.details.private, practice=True, taken_from=(game_id, at))
    kind = kind_of(old).as_practice()
    change = new_game(service, request, kind, [by_hand] * len(old.seats), old.deal, details)
    await asyncio.to_thread(_play_again, change, kind_of(old).recorded(old), log, at)
    game = change.game
    if game.status != "running":
        raise RefusedError(Refusal.OVER_BY_THEN)
    own = game.seats[0]._replace(player=player)
    game.seats = [Seat(Player(COMPUTER), "playing")] * len(game.seats)
    game.seats[game.position.turn] = own
    if plan:  # so that a hint goes on as the review said
        change.events[-1] = change.events[-1]._replace(plan=plan)
        game.details.line.plan = game.version
    return view_for(await store_new(service, request, change), player.id, service.now())


def _plan(old: Game, at: int) -> str:
    """A solo game is taken up only where its review has found a win."""
    found = old.details.findings
    if found is None or found.won is None or not found.plan or not 0 <= at <= found.won:
        raise RefusedError(Refusal.NOTHING_TO_TAKE_UP)
    return found.plan


def _play_again(change: Change, legs: Sequence[Recorded], log: Sequence[Event], at: int) -> None:
    game, left = change.game, at
    steps.deal_out(change, game.deal, log[0].plan)
    for leg in legs:
        line = steps.line_to(log, leg.head)
        for step in line:
            if moves := step.moves[:left]:
                steps.take_step(change, Step(game.position).make(moves))
                game.details.line.length = 0  # or a game that met the limit would meet it again
            left -= len(step.moves)
            if left < 0:
                return
        if leg.end == "agreement" and leg is not legs[-1]:
            steps.end_line(change, leg.end)
