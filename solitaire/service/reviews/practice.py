"""Play from here: a new game that takes a finished one up in the middle, and counts for nothing."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import steps
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change, Details, Event
from solitaire.service.games.start import admit, new_game, store_new
from solitaire.service.games.steps import Step
from solitaire.service.games.views import GameView, view_for
from solitaire.service.players.model import Request
from solitaire.service.reviews.reviewing import cards_of

_DOUBLE_TAP = 10  # seconds


async def play_from(service: Service, request: Request, game_id: int, at: int) -> GameView:
    """`at` counts the record's moves. Those are played again, so that Undo reaches the deal."""
    _, (record, *_legs) = await cards_of(service, request.player.id, game_id)
    old = await service.game(game_id)
    found, was = old.details.findings, old.details
    if found is None or found.won is None or not found.plan or not 0 <= at <= found.won:
        raise RefusedError(Refusal.NOTHING_TO_TAKE_UP)
    async with service.store.read() as tables:
        running = await tables.games.of_player(request.player.id, "running", 1)
        line = steps.line_to(await tables.games.log(game_id), was.line.head)
    for game in running:
        is_fresh = game.created_at > service.now() - _DOUBLE_TAP
        if is_fresh and game.details.taken_from == (game_id, at):
            return view_for(game, request.player.id, service.now())
    player = await admit(service, request.player)
    details = Details(private=was.private, practice=True, taken_from=(game_id, at))
    change = new_game(service, request, kind_of(old).as_practice(), [player], record.deal, details)
    await asyncio.to_thread(_play_again, change, line, at, found.plan)
    return view_for(await store_new(service, request, change), player.id, service.now())


def _play_again(change: Change, line: Sequence[Event], at: int, plan: str) -> None:
    game, left = change.game, at
    # The line has its automatic moves written out, by whatever setting it was played.
    seat = game.seats[0]
    by_hand = seat.player._replace(preferences=replace(seat.player.preferences, autoplay=False))
    game.seats[0] = seat._replace(player=by_hand)
    steps.deal_out(change, game.deal, line[0].plan)
    for step in line:
        if moves := step.moves[:left]:
            steps.take_step(change, Step(game.position).make(moves))
            game.details.line.length = 0  # or a game that met the limit would meet it again
            left -= len(moves)
    game.seats[0] = game.seats[0]._replace(player=seat.player)
    # So that a hint goes on as the review said.
    change.events[-1] = change.events[-1]._replace(plan=plan)
    game.details.line.plan = game.version
