"""Pools of PostgreSQL connections that give up on a statement which gets no answer."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import cast

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import URL, event
from sqlalchemy import Connection as SyncConnection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from data.connection import NO_ANSWER, QUEUE_SECONDS, stop
from data.postgres.connecting import ANSWER_SECONDS, Connection, answers, connect, cut
from solitaire.service.errors import StoreUnavailableError

_SIZE = 5
_MOMENT = 0.5  # seconds
_LONGEST_CONNECT = 30  # seconds, for a job at which no player waits
_ASKED_AT = "asked at"


class Silence:
    """Spares callers the full wait while a server is silent, as their waits could add up."""

    def __init__(self, url: URL) -> None:
        self._url = url
        self._probe: asyncio.Task[None] | None = None

    def suspect(self) -> None:
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._until_it_answers())

    async def rule_out(self) -> None:
        if self._probe and not self._probe.done():
            _, silent = await asyncio.wait([self._probe], timeout=_MOMENT)
            if silent:
                raise StoreUnavailableError(NO_ANSWER)

    async def _until_it_answers(self) -> None:
        while not await answers(self._url):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async def close(self) -> None:
        await stop(self._probe)


class Pool:
    def __init__(self, url: URL, isolation: str, silence: Silence) -> None:
        self._url, self._silence = url, silence
        self._engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=lambda: connect(url),
            isolation_level=isolation,
            skip_autocommit_rollback=True,
            pool_size=_SIZE,
            max_overflow=0,
            pool_timeout=QUEUE_SECONDS,
            hide_parameters=True,
            use_native_hstore=False,
            # Without this, an INSERT reports no count of rows.
            execution_options={"preserve_rowcount": True},
        )
        for name in ("before_cursor_execute", "commit", "rollback"):
            event.listen(self._engine.sync_engine, name, _note_the_time)

    @asynccontextmanager
    async def transaction(
        self, opening: str = "SELECT 1", *, patient: bool = False
    ) -> AsyncIterator[AsyncConnection]:
        """`opening` runs first, and finds out if the connection died while it lay in the pool.

        A `patient` transaction's statements may take any time, for as long as the server lives.
        """
        opened = False
        for last_try in (False, True):
            try:
                async with (
                    self._taken(patient) as connection,
                    self._watched(connection, patient),
                    connection.begin(),
                ):
                    await connection.exec_driver_sql(opening)
                    opened = True
                    yield connection
                return
            except DBAPIError as error:
                if opened or last_try or not error.connection_invalidated:
                    raise

    @asynccontextmanager
    async def _taken(self, patient: bool) -> AsyncIterator[AsyncConnection]:
        await self._silence.rule_out()
        async with AsyncExitStack() as stack:
            try:
                async with asyncio.timeout(_LONGEST_CONNECT if patient else QUEUE_SECONDS):
                    connection = await stack.enter_async_context(self._engine.connect())
            except (TimeoutError, StoreUnavailableError):
                self._silence.suspect()
                raise
            await self._silence.rule_out()  # it may have begun while this one queued
            yield connection

    @asynccontextmanager
    async def _watched(self, connection: AsyncConnection, patient: bool) -> AsyncIterator[None]:
        driver = cast(Connection, (await connection.get_raw_connection()).driver_connection)
        notes, late = connection.info, False
        notes[_ASKED_AT] = time.monotonic()

        async def watch() -> None:
            nonlocal late
            while not late:
                due = notes.get(_ASKED_AT, 0) + ANSWER_SECONDS - time.monotonic()
                await asyncio.sleep(max(due, _MOMENT))
                asked_at = notes.get(_ASKED_AT, 0)
                if (
                    driver.info.transaction_status != TransactionStatus.ACTIVE
                    or time.monotonic() < asked_at + ANSWER_SECONDS
                ):
                    continue
                if patient and await answers(self._url):
                    await asyncio.sleep(ANSWER_SECONDS)
                else:
                    late = notes.get(_ASKED_AT) == asked_at
            self._silence.suspect()
            # A server that waits for a lock would not notice that we have left.
            if psycopg.capabilities.has_cancel_safe():
                with suppress(psycopg.Error):
                    await driver.cancel_safe(timeout=_MOMENT)
            cut(driver)

        watcher = asyncio.create_task(watch())
        try:
            yield
        except DBAPIError as error:
            if late:
                raise StoreUnavailableError(NO_ANSWER) from error
            raise
        finally:
            watcher.cancel()
            if late:
                # A cancellation may still be on its way, and must not hit the next user.
                await connection.invalidate()

    async def close(self) -> None:
        await self._engine.dispose()


@asynccontextmanager
async def long_transaction(url: URL, isolation: str) -> AsyncIterator[AsyncConnection]:
    """For a migration, a backup or a restore."""
    async with AsyncExitStack() as stack:
        stack.push_async_callback((silence := Silence(url)).close)
        stack.push_async_callback((pool := Pool(url, isolation, silence)).close)
        yield await stack.enter_async_context(pool.transaction(patient=True))


def _note_the_time(connection: SyncConnection, *_details: object) -> None:
    if not connection.invalidated:
        connection.info[_ASKED_AT] = time.monotonic()
