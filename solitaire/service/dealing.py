"""Winnable deals for `/play`. A few are found ahead, so that it seldom waits behind a hint."""

import asyncio
import secrets
from contextlib import suppress

from solitaire.service.context import Service
from solitaire.solver.dealer import winnable_deal
from solitaire.solver.pool import SolverBusyError, SolverFailedError

_DEAL_NUMBERS = 10**9
_CANDIDATES = 8
_SPARES = 4  # of each game
_AT_ONCE = 1.2  # seconds; a longer wait would have to be deferred


async def fresh_deal(service: Service, key: str, player_id: int) -> tuple[int, str]:
    """A deal number and the plan that wins it. With no plan, the deal is whatever it is."""
    if spares := service.spare_deals.setdefault(key, []):
        return spares.pop()
    numbers, found = _candidates(), None
    with suppress(SolverBusyError, SolverFailedError, TimeoutError):
        async with asyncio.timeout(_AT_ONCE), service.workers.turn_of(player_id):
            found = await service.workers.search.run(winnable_deal, key, numbers)
    return found or (numbers[0], "")


async def make_spare_deal(service: Service) -> bool:
    """One for the game that has fewest. False if there are enough, or the queue is full."""
    shelves = service.spare_deals
    key = min(shelves, key=lambda key: len(shelves[key]), default=None)
    if key is None or len(shelves[key]) >= _SPARES:
        return False
    try:
        found = await service.workers.search.run(winnable_deal, key, _candidates())
    except SolverBusyError:
        return False
    if found:
        shelves[key].append(found)
    return True


def _candidates() -> list[int]:
    return [1 + secrets.randbelow(_DEAL_NUMBERS) for _ in range(_CANDIDATES)]
