"""Waking the games whose time has come."""

import asyncio
import logging

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError, StoreUnavailableError
from solitaire.service.games import timeouts

log = logging.getLogger(__name__)

_BATCH = 20
_AFTER_AN_ERROR = 600  # seconds, so that one broken game can't keep the others waiting


async def wake_due_games(service: Service, shards: Shards) -> bool:
    """One batch. True if there was work."""
    async with service.store.read() as tables:
        due = await tables.games.due(shards, service.now(), _BATCH)
    return any(await asyncio.gather(*(_wake(service, game_id) for game_id in due)))


async def _wake(service: Service, game_id: int) -> bool:
    try:
        await timeouts.wake(service, game_id)
    except (StoreUnavailableError, RefusedError) as error:
        log.warning("Game %s has to wait: %s", game_id, error)
        return False
    except Exception:
        log.exception("Unexpected error on waking game %s", game_id)
        async with service.store.write() as tables:
            await tables.games.postpone(game_id, service.now() + _AFTER_AN_ERROR)
        return False
    return True
