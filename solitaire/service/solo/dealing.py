"""Winnable deals for `/play`. A few are found ahead, so that it seldom waits behind a hint."""

import asyncio
import secrets
from contextlib import suppress

from solitaire.service.context import Service
from solitaire.service.errors import BusyError, Refusal, RefusedError, WorkerFailedError
from solitaire.solver.advice.dealer import graded_deal, winnable_deal

_DEAL_NUMBERS = 10**9
_CANDIDATES = 8
_SPARES = 4  # of each game and grade
_AT_ONCE = 1.2  # seconds; a longer wait would have to be deferred
_FOR_A_GRADE = 10  # seconds that a player waits at most
_FOR_A_SPARE = 2  # and that a search ahead keeps a hint waiting


async def fresh_deal(service: Service, key: str, player_id: int) -> tuple[int, str]:
    """A deal number and the plan that wins it. With no plan, the deal is whatever it is."""
    if spares := service.spare_deals.setdefault(key, []):
        return spares.pop()
    numbers, found = _candidates(), None
    with suppress(BusyError, WorkerFailedError, TimeoutError):
        async with asyncio.timeout(_AT_ONCE), service.turn_of(player_id):
            found = await service.workers.search.run(winnable_deal, key, numbers)
    return found or (numbers[0], "")


async def fresh_graded_deal(
    service: Service, key: str, grade: str, player_id: int
) -> tuple[int, str]:
    """No other deal will do, so this waits longer, and then refuses."""
    if spares := service.spare_deals.setdefault(f"{key} {grade}", []):
        return spares.pop()
    async with service.turn_of(player_id):
        found = await service.workers.search.run(graded_deal, key, grade, _any(), _FOR_A_GRADE)
    if found is None:
        raise RefusedError(Refusal.NO_DEAL_OF_THE_GRADE)
    return found


async def make_spare_deal(service: Service) -> bool:
    """For each game that is short of them in turn. True if one was found."""
    shelves = service.spare_deals
    name = next((name for name, shelf in shelves.items() if len(shelf) < _SPARES), None)
    if name is None:
        return False
    shelves[name] = shelves.pop(name)
    key, _, grade = name.partition(" ")
    try:
        if grade:
            found = await service.workers.search.run(graded_deal, key, grade, _any(), _FOR_A_SPARE)
        else:
            found = await service.workers.search.run(winnable_deal, key, _candidates())
    except BusyError:
        return False
    if found:
        shelves[name].append(found)
    return bool(found)


def _candidates() -> list[int]:
    return [_any() for _ in range(_CANDIDATES)]


def _any() -> int:
    return 1 + secrets.randbelow(_DEAL_NUMBERS)
