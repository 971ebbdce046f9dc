"""Connections to an SQLite file: a few that read, and one at which writers queue."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from data.connection import QUEUE_SECONDS

_LOCK_SECONDS = 2  # how long a statement waits for another program's lock
_READERS = 3


class Sqlite:
    def __init__(self, url: URL) -> None:
        self._readers = _engine(url, _READERS, skip_autocommit_rollback=True)
        self._writer = _engine(url, 1)

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._readers.connect()

    @asynccontextmanager
    async def write(self, *, alone: bool = False) -> AsyncIterator[AsyncConnection]:
        async with self._writer.begin() as connection:
            # The driver's own BEGIN would come only with the first change, and leave out DDL.
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    async def notify(self, connection: AsyncConnection, versions: Mapping[int, int]) -> None:
        """One process serves a file, so there is nobody to tell."""

    def listen(self, announce: Callable[[int, int], None]) -> None:
        """Nor anybody to hear from."""

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()


def _engine(url: URL, size: int, **options: Any) -> AsyncEngine:
    engine = create_async_engine(
        url,
        connect_args={"timeout": _LOCK_SECONDS, "isolation_level": None},
        pool_size=size,
        max_overflow=0,
        pool_timeout=QUEUE_SECONDS,
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def connect(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA secure_delete=FAST")
        cursor.close()

    return engine
