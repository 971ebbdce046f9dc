"""Whether a daily was won along a line that was known, which makes the win assisted."""

import asyncio
from collections.abc import Sequence
from datetime import date

from solitaire.rules.position import Position
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import ONE_DAY, closes_at, day_of, starts_at
from solitaire.service.dailies.lines import Trail, marks_along, trail_of
from solitaire.service.dailies.model import DailyDeal
from solitaire.service.games.model import Event, Game
from solitaire.service.games.steps import line_to


async def follows_known_line(service: Service, game: Game, day: date, log: Sequence[Event]) -> bool:
    """Of a win. It replays the log."""
    async with service.store.read() as tables:
        start = (await tables.games.event(game.id, game.details.line.root)).position
        daily = await tables.dailies.get(game.deal.variant.key, day)
    if start is None or daily is None:
        return False
    trail = await asyncio.to_thread(_trail, day, start, log, game.details.line.head)
    return await is_known(service, daily, game.id, trail)


async def is_known(service: Service, daily: DailyDeal, game_id: int, trail: Trail) -> bool:
    """Whether it is the line of the day's proof, or of an attempt that was there first."""
    if not trail.reached:
        return False
    proof = await asyncio.to_thread(marks_along, daily.day, daily.deal.start(), daily.proof)
    if trail.follows(proof):
        return True
    async with service.store.read() as tables:
        return await tables.dailies.was_walked(trail, game_id)


async def forget_visits(service: Service) -> None:
    """Those from before the oldest day that is still open."""
    now = service.now()
    yesterday = day_of(now) - ONE_DAY
    oldest = yesterday if now <= closes_at(yesterday) else day_of(now)
    async with service.store.write() as tables:
        await tables.dailies.drop_visits(starts_at(oldest))


def _trail(day: date, start: Position, log: Sequence[Event], head: int) -> Trail:
    steps = line_to(log, head)[1:]
    moves = [move for step in steps for move in step.moves]
    return trail_of(day, start, moves, [step.at for step in steps for _ in step.moves])
