"""Connections to an SQLite file: a few that read, and one at which writers queue."""

import asyncio
import json
import logging
import math
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

import aiosqlite
from sqlalchemy import URL, ColumnElement, Select, bindparam, event, func, select, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from data.connection import NONE_FREE, QUEUE_SECONDS, Write, availability, sql_of, stop
from data.feed import Feed
from solitaire.service.errors import ConflictError, RepeatError, StoreUnavailableError
from solitaire.service.topics import Topic

log = logging.getLogger(__name__)

_LOCK_SECONDS = 2  # how long a statement waits for another program's lock
_PRAGMAS = ("PRAGMA synchronous=FULL", "PRAGMA secure_delete=ON")
_DIALECT = sqlite.dialect(paramstyle="named")
_READERS = 3
_QUICK_TO_REBUILD = 64 * 2**20  # bytes; nobody can write during a rebuild
_RETRY_SECONDS = 1
# The file's `user_version`: whether it was rebuilt since a player was last deleted.
_HAS_LEFTOVERS, _WIPED = 0, 1
_STATE = text("SELECT * FROM pragma_user_version, pragma_page_count, pragma_page_size")


class Sqlite:
    def __init__(self, url: URL) -> None:
        self._readers = _engine(url, _READERS, skip_autocommit_rollback=True)
        self._writer = _engine(url, 1)
        self._turn = asyncio.Lock()  # SQLite itself would have a second writer sleep
        self.express = _Express(url, self._turn_to_write)
        self._emptying: asyncio.Task[None] | None = None

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._readers.connect()

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._turn.acquire()
        except TimeoutError:
            raise StoreUnavailableError(NONE_FREE) from None
        try:
            yield
        finally:
            self._turn.release()

    @asynccontextmanager
    async def write(self, *, alone: bool = False) -> AsyncIterator[AsyncConnection]:
        async with self._turn_to_write(), self._writer.begin() as connection:
            # The driver's own BEGIN would come only with the first change, and leave out DDL.
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            if alone:
                await connection.exec_driver_sql(f"PRAGMA user_version={_HAS_LEFTOVERS}")
        if alone:
            await self.wipe_leftovers(_QUICK_TO_REBUILD)

    async def wipe_leftovers(self, largest: float = math.inf) -> None:
        """Rids the file and its journal of deleted bytes.

        `secure_delete` zeroes a deleted row, but not the copies that SQLite left behind when it
        moved the row between pages. Only a rebuild does, which a file over `largest` is spared.
        """
        try:
            with availability():
                async with self._turn_to_write(), self._writer.connect() as connection:
                    mark, pages, page_size = (await connection.execute(_STATE)).one()
                    if mark == _HAS_LEFTOVERS and pages * page_size <= largest:
                        await connection.exec_driver_sql("VACUUM")
                        await connection.exec_driver_sql(f"PRAGMA user_version={_WIPED}")
        except StoreUnavailableError as error:
            log.warning("Traces of deleted data may stay until the next start: %s", error)
        if not await self._empty_journal() and (not self._emptying or self._emptying.done()):
            self._emptying = asyncio.create_task(self._keep_emptying())

    async def _empty_journal(self) -> bool:
        """False while a long reader, such as a backup, still needs the old pages."""
        with suppress(StoreUnavailableError), availability():
            async with self._turn_to_write(), self._writer.connect() as connection:
                await connection.exec_driver_sql("PRAGMA busy_timeout=100")  # moves are waiting
                try:
                    return not await connection.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)"))
                finally:
                    if not connection.invalidated:
                        await connection.exec_driver_sql(f"PRAGMA busy_timeout={_LOCK_SECONDS}000")
        return False

    async def _keep_emptying(self) -> None:
        while not await self._empty_journal():  # noqa: ASYNC110
            await asyncio.sleep(_RETRY_SECONDS)

    async def notify(self, connection: AsyncConnection, news: Collection[Topic]) -> None:
        """One process serves a file, so there is nobody to tell."""

    def listen(self, feed: Feed) -> None:
        """Nor anybody to hear from."""

    async def close(self) -> None:
        await stop(self._emptying)
        await self.express.close()
        await self._readers.dispose()
        await self._writer.dispose()


class _Express:
    def __init__(self, url: URL, turn: Callable[[], AbstractAsyncContextManager[None]]) -> None:
        self._file, self._turn = str(url.database), turn
        self._connections: dict[str, aiosqlite.Connection] = {}
        self._opening = asyncio.Lock()
        # One for all commits. A cursor that is freed on the loop's thread resets its statement,
        # and so breaks a later commit that the connection's thread is in the middle of.
        self._cursor: aiosqlite.Cursor | None = None

    def is_among_ids(self, column: ColumnElement[int]) -> ColumnElement[bool]:
        return column.in_(select(func.json_each(bindparam("ids")).table_valued("value")))

    async def fetch(self, query: Select[Any], ids: Sequence[int]) -> Sequence[Sequence[Any]]:
        reader = await self._connection("reader")
        return [*await reader.execute_fetchall(sql_of(query, _DIALECT), {"ids": json.dumps(ids)})]

    async def commit(self, writes: Sequence[Write], news: Collection[Topic]) -> None:
        writer = await self._connection("writer")

        def run(write: Write) -> Awaitable[aiosqlite.Cursor]:
            return cursor.executemany(sql_of(write.statement, _DIALECT, *write.rows[0]), write.rows)

        async with self._turn():
            cursor = self._cursor = self._cursor or await writer.cursor()
            try:
                if (await run(writes[0])).rowcount != len(writes[0].rows):
                    raise ConflictError
                # Queued together: each wait for the connection's thread takes a turn of the loop.
                await asyncio.gather(*map(run, writes[1:]))
                await writer.commit()
            except BaseException as error:
                # Always: after a failure that ends the transaction, a queued write opens another.
                await writer.rollback()
                if isinstance(error, sqlite3.IntegrityError):
                    raise RepeatError from None
                raise

    async def _connection(self, name: str) -> aiosqlite.Connection:
        async with self._opening:
            if name not in self._connections:
                connection = await aiosqlite.connect(
                    self._file, timeout=_LOCK_SECONDS, isolation_level="IMMEDIATE"
                )
                try:
                    await connection.executescript(";".join(_PRAGMAS))
                except BaseException:
                    await connection.close()
                    raise
                self._connections[name] = connection
        return self._connections[name]

    async def close(self) -> None:
        self._cursor = None
        while self._connections:
            await self._connections.popitem()[1].close()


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
        for pragma in _PRAGMAS:
            cursor.execute(pragma)
        cursor.close()

    return engine
