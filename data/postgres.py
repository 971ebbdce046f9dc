"""Connections to PostgreSQL, which several processes can share."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from sqlalchemy import URL, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from data.connection import QUEUE_SECONDS, availability
from data.url import DatabaseError
from solitaire.service.errors import StoreUnavailableError

log = logging.getLogger(__name__)

_CHANNEL = "solitaire_games"
_WRITERS = 0x536F6C6974616973  # any number that other programs are unlikely to lock
_PROBE_SECONDS = 5


class Postgres:
    def __init__(self, url: URL) -> None:
        self._readers = postgres_engine(url, "AUTOCOMMIT")
        self._writers = postgres_engine(url, "READ COMMITTED")
        self._listener: asyncio.Task[None] | None = None

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._readers.connect()

    @asynccontextmanager
    async def write(self, *, alone: bool = False) -> AsyncIterator[AsyncConnection]:
        lock = "pg_advisory_xact_lock" if alone else "pg_advisory_xact_lock_shared"
        async with self._writers.begin() as connection:
            await connection.execute(text(f"SELECT {lock}({_WRITERS})"))
            yield connection

    async def notify(self, connection: AsyncConnection, versions: Mapping[int, int]) -> None:
        for game_id, version in versions.items():
            await connection.execute(select(func.pg_notify(_CHANNEL, f"{game_id} {version}")))

    def listen(self, announce: Callable[[int, int], None]) -> None:
        if self._listener is None:
            self._listener = asyncio.create_task(self._keep_listening(announce))

    async def _keep_listening(self, announce: Callable[[int, int], None]) -> None:
        def hear(_connection: object, _pid: int, _channel: str, payload: str) -> None:
            announce(*map(int, payload.split()))

        while True:
            try:
                with availability():
                    async with self.read() as connection:
                        driver: Any = (await connection.get_raw_connection()).driver_connection
                        await driver.add_listener(_CHANNEL, hear)
                        while await connection.scalar(select(1)):  # noqa: ASYNC110
                            await asyncio.sleep(_PROBE_SECONDS)
            except StoreUnavailableError as error:
                log.warning("Can't hear of other processes' moves just now: %s", error)
            await asyncio.sleep(_PROBE_SECONDS)

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])
        await self._readers.dispose()
        await self._writers.dispose()


def postgres_engine(url: URL, isolation: str) -> AsyncEngine:
    try:
        return create_async_engine(
            url,
            connect_args={"timeout": QUEUE_SECONDS},
            isolation_level=isolation,
            skip_autocommit_rollback=True,
            pool_size=5,
            max_overflow=0,
            pool_timeout=QUEUE_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise DatabaseError(
            'PostgreSQL needs the extra "postgres": pip install ".[postgres]"'
        ) from None
