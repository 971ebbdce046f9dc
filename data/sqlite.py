"""The store's connections to SQLite, and a short way through them for the statements of a move.

SQLAlchemy's pool, transactions and results cost a move more than drawing its picture does. So
connections are kept, and a move's statements are compiled once and go straight to aiosqlite.
"""

import asyncio
import sqlite3
from collections import namedtuple
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import aiosqlite
from sqlalchemy import Insert, Select, Update
from sqlalchemy.dialects.sqlite import dialect
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from data.connection import Link, Write
from data.postgres import QUEUE_SECONDS
from solitaire.service.errors import StoreUnavailableError


class SqliteLink(Link):
    def __init__(self, connection: AsyncConnection, driver: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self.driver = driver

    async def fetch(self, query: Select[Any], values: Mapping[str, Any]) -> Sequence[Any]:
        sql, defaults = _compiled(query, None)
        rows = await self.driver.execute_fetchall(sql, {**defaults, **values})
        return list(map(_row_maker(query), rows))


def _commit(database: sqlite3.Connection, batch: list[Sequence[Write]]) -> list[bool | Exception]:
    """In one transaction, unless a repeat spoils it."""

    def run(statement: Insert | Update, values: Mapping[str, Any]) -> int:
        sql, defaults = _compiled(statement, tuple(values))
        return database.execute(sql, {**defaults, **values}).rowcount

    try:
        with database:
            database.execute("BEGIN IMMEDIATE")
            return [all(run(*write) for write in writes) for writes in batch]
    except sqlite3.Error as error:
        if isinstance(error, sqlite3.IntegrityError) and len(batch) > 1:
            return [outcome for writes in batch for outcome in _commit(database, [writes])]
        return [error] * len(batch)


@cache
def _compiled(
    statement: Select[Any] | Insert | Update, keys: tuple[str, ...] | None
) -> tuple[str, Mapping[str, Any]]:
    compiled = statement.compile(dialect=dialect(paramstyle="named"), column_keys=keys)
    return str(compiled), compiled.params or {}


@cache
def _row_maker(query: Select[Any]) -> Callable[[Any], Any]:
    row: Any = namedtuple("row", query.selected_columns.keys())  # type: ignore[misc]
    return lambda values: row(*values)


class SqliteLinks:
    """A few connections that take turns. With one, writers queue here and never meet a lock."""

    def __init__(self, engine: AsyncEngine, size: int) -> None:
        self._engine, self._turns = engine, asyncio.Semaphore(size)
        self._idle: list[SqliteLink] = []
        self._queued: list[tuple[Sequence[Write], asyncio.Future[bool]]] = []
        self._committer: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[SqliteLink]:
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._turns.acquire()
        except TimeoutError:
            raise StoreUnavailableError("the database does not answer") from None
        try:
            link = self._idle.pop() if self._idle else await self._open()
            try:
                yield link
            finally:
                # SQLAlchemy gives up a connection whose statement was cancelled.
                if link.connection.invalidated:
                    await link.connection.close()
                else:
                    self._idle.append(link)
        finally:
            self._turns.release()

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[SqliteLink]:
        async with self.connect() as link:
            try:
                await link.driver.execute_fetchall("BEGIN IMMEDIATE")
                yield link
                await link.driver.commit()
            except BaseException:
                if not link.connection.invalidated:
                    await link.driver.rollback()
                raise

    async def commit(self, writes: Sequence[Write]) -> bool:
        """All that have queued up go together, so the busier the bot, the less each costs."""
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queued.append((writes, done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_queued())
        return await done

    async def _commit_queued(self) -> None:
        while self._queued:
            batch = []
            try:
                async with self.connect() as link:
                    batch, self._queued = self._queued, []
                    # One trip to aiosqlite's thread, for which it has no public way.
                    driver: Any = link.driver
                    outcomes = await driver._execute(_commit, driver._conn, [w for w, _ in batch])
            except Exception as error:
                if not batch:
                    batch, self._queued = self._queued, []
                outcomes = [error] * len(batch)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if done.cancelled():
                    pass
                elif isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)

    async def close(self) -> None:
        if self._committer:
            await self._committer
        while self._idle:
            await self._idle.pop().connection.close()

    async def _open(self) -> SqliteLink:
        connection = await self._engine.connect()
        driver = (await connection.get_raw_connection()).driver_connection
        assert driver is not None
        return SqliteLink(connection, driver)
