"""Winnable deals for `/play`. A few are found ahead, so that it seldom waits behind a hint."""

import asyncio
import secrets
from contextlib import suppress

from solitaire.service.context import Service
from solitaire.service.errors import BusyError, WorkerFailedError
from solitaire.solver.advice.dealer import winnable_deal

_DEAL_NUMBERS = 10**9
_CANDIDATES = 8
_SPARES = 4  # of each game
_AT_ONCE = 1.2  # seconds; a longer wait would have to be deferred


async def fresh_deal(service: Service, key: str, player_id: int) -> tuple[int, str]:
    """A deal number and the plan that wins it. With no plan, the deal is whatever it is."""
    if spares := service.spare_deals.setdefault(key, []):
        return spares.pop()
    numbers, found = _candidates(), None
    with suppress(BusyError, WorkerFailedError, TimeoutError):
        async with asyncio.timeout(_AT_ONCE), service.turn_of(player_id):
            found = await service.workers.search.run(winnable_deal, key, numbers)
    return found or (numbers[0], "")


async def make_spare_deal(service: Service) -> bool:
    """For each game that is short of them in turn. True if one was found."""
    shelves = service.spare_deals
    key = next((key for key, shelf in shelves.items() if len(shelf) < _SPARES), None)
    if key is None:
        return False
    shelves[key] = shelves.pop(key)
    try:
        found = await service.workers.search.run(winnable_deal, key, _candidates())
    except BusyError:
        return False
    if found:
        shelves[key].append(found)
    return bool(found)


def _candidates() -> list[int]:
    return [1 + secrets.randbelow(_DEAL_NUMBERS) for _ in range(_CANDIDATES)]
