"""Waking the games, races and tournaments whose time has come."""

import asyncio
import logging
from typing import Literal

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.errors import (
    BusyError,
    RefusedError,
    StoreUnavailableError,
    WorkerFailedError,
)
from solitaire.service.games import timeouts
from solitaire.service.races import course as race_course
from solitaire.service.tournaments import course as tournament_course

log = logging.getLogger(__name__)

_BATCH, _ROUNDS_AT_ONCE = 20, 4
_AFTER_AN_ERROR = 600  # seconds, so that one broken game can't keep the others waiting
_WAKES = {"game": timeouts.wake, "race": race_course.wake, "tournament": tournament_course.wake}


async def wake_due_games(service: Service, shards: Shards) -> bool:
    """One batch. True if there was work."""
    async with service.store.read() as tables:
        games = await tables.games.due(shards, service.now(), _BATCH)
        races = await tables.races.due(shards, service.now(), _BATCH)
    wakes = [_wake(service, "game", one) for one in games]
    return any(await asyncio.gather(*wakes, *(_wake(service, "race", one) for one in races)))


async def wake_due_tournaments(service: Service, shards: Shards) -> bool:
    """A job of its own, as dealing or pairing a round must hold up no game's clock."""
    async with service.store.read() as tables:
        due = await tables.tournaments.due(shards, service.now(), _ROUNDS_AT_ONCE)
    return any(await asyncio.gather(*(_wake(service, "tournament", one) for one in due)))


async def _wake(service: Service, kind: Literal["game", "race", "tournament"], its_id: int) -> bool:
    try:
        await _WAKES[kind](service, its_id)
    except (StoreUnavailableError, RefusedError, BusyError, WorkerFailedError) as error:
        log.warning("The %s %s has to wait: %s", kind, its_id, error)
        return False
    except Exception:
        log.exception("Unexpected error on waking the %s %s", kind, its_id)
        async with service.store.write() as tables:
            await tables.games.set_timer(kind, its_id, service.now() + _AFTER_AN_ERROR)
        return False
    return True
