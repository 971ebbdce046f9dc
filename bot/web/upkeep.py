"""Work that goes on beside a socket's messages, such as keeping its page up to date."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from aiohttp import WSCloseCode

from bot.web.line import ClosedError, Line
from solitaire.service.errors import RefusedError, StoreUnavailableError

log = logging.getLogger(__name__)

T = TypeVar("T")


class Upkeep:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._tasks: set[asyncio.Task[None]] = set()

    def keep(self, work: Coroutine[Any, Any, None]) -> None:
        """Going, until `stop`."""

        async def guarded() -> None:
            try:
                await work
            except ClosedError:
                pass
            except Exception as error:
                if isinstance(error, StoreUnavailableError):
                    log.warning("The database is unavailable at the table: %s", error)
                elif not isinstance(error, RefusedError):
                    log.exception("Unexpected error in keeping a table up to date")
                # The page opens its game again, and is then told why it can't.
                await self._line.close(WSCloseCode.TRY_AGAIN_LATER)

        self._tasks.add(task := asyncio.create_task(guarded()))
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _task: work.close())  # it may never have begun

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def uncut(work: Coroutine[Any, Any, T]) -> T:
    """A cancellation waits for it. A query that is cut short costs the pool its connection."""
    task = asyncio.create_task(work)
    try:
        return await asyncio.shield(task)
    finally:
        await asyncio.wait([task])
