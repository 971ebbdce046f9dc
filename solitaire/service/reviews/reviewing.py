"""Reviewing a finished game, in a worker and against the clock."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from time import perf_counter

from solitaire.rules.records import Record
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, Refusal, RefusedError
from solitaire.service.games import exports, views
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change
from solitaire.service.games.views import GameView
from solitaire.service.matches.kind import Match
from solitaire.service.reviews.match import MatchReview, match_review
from solitaire.service.reviews.model import SoloReview, solo_review
from solitaire.solver.advice import review as search
from solitaire.solver.advice.coach import coach
from solitaire.solver.advice.review import Findings
from solitaire.solver.players.expert.worth import Stakes

SECONDS = 12  # with waiting for the lane. It leaves 3 of 15 to draw and send
SEARCH_SECONDS = 10  # of those. The rest is for a look at the hidden cards
_PLANS = 8  # of a game's hints, the last

# Is told the share of the game that has been judged.
Progress = Callable[[float], Awaitable[None]]


async def cards_of(service: Service, viewer: int, game_id: int) -> tuple[GameView, list[Record]]:
    """Through the gate of every record, so a solo deal is practice for the viewer from now on."""
    view = await views.view(service, viewer, game_id)
    if not view.has_review:
        raise RefusedError(view.why_secret or Refusal.NO_REVIEW)
    return await exports.replay(service, viewer, game_id)


async def own_daily(service: Service, player_id: int, key: str, day: date) -> int:
    async with service.store.read() as tables:
        attempt = await tables.dailies.attempt(player_id, key, day)
    if attempt is None:
        raise RefusedError(Refusal.DAILY_NOT_PLAYED, day=str(day))
    return attempt.game_id


async def review(
    service: Service, viewer: int, game_id: int, tell: Progress
) -> SoloReview | MatchReview:
    """When time is up, it is what has been proven by then."""
    until = perf_counter() + SECONDS  # the one clock that the demo's simulator does not stop
    service.spend(limits.REVIEWS, viewer)
    view, records = await cards_of(service, viewer, game_id)
    await tell(0)
    if not view.variant.is_match:
        return await _solo(service, viewer, view, records[0], until, tell)
    with suppress(TimeoutError, BusyError):
        async with asyncio.timeout(until - perf_counter()), service.turn_of(viewer):
            stakes, legs = Stakes(leg_follows=Match.of(view).terms.two_legs), []
            for record in records:
                legs.append(await service.workers.search.run(coach, record, stakes))
                stakes = Stakes(carried=legs[-1].lead)
                await tell(len(legs) / len(records))
            return match_review(view, records, legs)
    raise RefusedError(Refusal.NO_TIME_TO_REVIEW)


async def _solo(
    service: Service, viewer: int, view: GameView, record: Record, until: float, tell: Progress
) -> SoloReview:
    """The findings are kept: asking again is quick, or goes on where time ran out."""
    lane = service.workers.slow
    found = stored = (await service.game(view.id)).details.findings
    async with service.store.read() as tables:
        log = await tables.games.log(view.id)
    hinted = [event.plan for event in log[1:] if event.plan][-_PLANS:]
    has_run, searching_until = False, until - SECONDS + SEARCH_SECONDS
    with suppress(TimeoutError, BusyError):
        async with asyncio.timeout(until - perf_counter()), service.turn_of(viewer):
            found = found or await lane.run(search.begin, record, [log[0].plan, *hinted])
            while not found.is_searched and (left := searching_until - perf_counter()) > 0:
                found, has_run = await lane.run(search.advance, record, found, left), True
                await tell(found.judged)
            if found.is_exact and found.sight is None:
                found = await lane.run(search.look_at_hidden_cards, record, found)
    if found is None or not (has_run or found.is_searched):
        raise RefusedError(Refusal.NO_TIME_TO_REVIEW)
    if found != stored:
        await _keep(service, view.id, found)
    return await asyncio.to_thread(solo_review, view, record, found, log[0].plan)


async def _keep(service: Service, game_id: int, found: Findings) -> None:
    async def decide(change: Change) -> None:
        change.game.details.findings, change.effect = found, "quiet"

    await change_game(service, game_id, decide)
