"""Whether a solo win was assisted: by a hint, by its speed, or by a line that was known."""

import asyncio
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from solitaire.rules.position import Position
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import ONE_DAY, closes_at, day_of, starts_at
from solitaire.service.dailies.lines import Trail, marks_along, trail_of
from solitaire.service.dailies.model import DailyDeal
from solitaire.service.games.model import Change, Event, Game
from solitaire.service.games.modes import SOLO
from solitaire.service.games.steps import line_to
from solitaire.service.ports import Tables

_FASTEST = 0.25  # seconds a card move


async def judge(service: Service, change: Change) -> None:
    """Of a change that ends its game. It may replay the log, so it comes before the transaction."""
    game, details = change.game, change.game.details
    if game.mode != SOLO or game.position.result is None:
        return
    assert details.outcome is not None
    if details.line.hints:
        details.outcome.assisted = True
        return
    async with service.store.read() as tables:
        log = [*await tables.games.log(game.id), *change.events]
        start = (await tables.games.event(game.id, details.line.root)).position
        daily = details.day and await tables.dailies.get(game.deal.variant.key, details.day)
    assert start is not None
    if _seconds(log) < _FASTEST * details.line.card_moves:
        details.outcome.assisted = True
    elif daily:
        trail = await asyncio.to_thread(_trail, daily.day, start, log, details.line.head)
        details.outcome.assisted = await is_known(service, daily, game.id, trail)


async def is_known(service: Service, daily: DailyDeal, game_id: int, trail: Trail) -> bool:
    """Whether it is the line of the day's proof, or of an attempt that was there first."""
    if not trail.reached:
        return False
    proof = await asyncio.to_thread(marks_along, daily.day, daily.deal.start(), daily.proof)
    if trail.follows(proof):
        return True
    async with service.store.read() as tables:
        return await tables.dailies.was_walked(trail, game_id)


async def learn_from_hint(tables: Tables, game: Game) -> None:
    """Of a player's games on one deal, only the first to take a hint or to end counts."""
    if name := game.deal_name:
        is_new = await tables.results.learn_deal(game.players[0].id, game.deal.variant.key, name)
        game.details.practice |= not (is_new or game.details.ranked)


async def forget_visits(service: Service) -> None:
    """Those from before the oldest day that is still open."""
    now = service.now()
    yesterday = day_of(now) - ONE_DAY
    oldest = yesterday if now <= closes_at(yesterday) else day_of(now)
    async with service.store.write() as tables:
        await tables.dailies.drop_visits(starts_at(oldest))


def _seconds(log: Sequence[Event]) -> int:
    """A clock that was set back takes no time away."""
    return sum(max(0, later.at - earlier.at) for earlier, later in pairwise(log))


def _trail(day: date, start: Position, log: Sequence[Event], head: int) -> Trail:
    steps = line_to(log, head)[1:]
    moves = [move for step in steps for move in step.moves]
    return trail_of(day, start, moves, [step.at for step in steps for _ in step.moves])
