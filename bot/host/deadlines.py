"""Waking the games and races whose time has come."""

import asyncio
import logging
from typing import Literal

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, RefusedError, StoreUnavailableError
from solitaire.service.games import timeouts
from solitaire.service.races import course

log = logging.getLogger(__name__)

_BATCH = 20
_AFTER_AN_ERROR = 600  # seconds, so that one broken game can't keep the others waiting


async def wake_due_games(service: Service, shards: Shards) -> bool:
    """One batch. True if there was work."""
    async with service.store.read() as tables:
        games = await tables.games.due(shards, service.now(), _BATCH)
        races = await tables.races.due(shards, service.now(), _BATCH)
    wakes = [_wake(service, "game", one) for one in games]
    return any(await asyncio.gather(*wakes, *(_wake(service, "race", one) for one in races)))


async def _wake(service: Service, kind: Literal["game", "race"], its_id: int) -> bool:
    try:
        await (timeouts.wake if kind == "game" else course.wake)(service, its_id)
    except (StoreUnavailableError, RefusedError, BusyError) as error:
        log.warning("The %s %s has to wait: %s", kind, its_id, error)
        return False
    except Exception:
        log.exception("Unexpected error on waking the %s %s", kind, its_id)
        async with service.store.write() as tables:
            postpone = tables.games.postpone if kind == "game" else tables.races.set_timer
            await postpone(its_id, service.now() + _AFTER_AN_ERROR)
        return False
    return True
