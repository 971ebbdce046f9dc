"""A move's statements on connections of their own. At any trouble the pools take over."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Sequence
from functools import partial
from typing import Any, TypeVar

import psycopg
from sqlalchemy import ARRAY, URL, BigInteger, ColumnElement, Select, any_, bindparam
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from data.connection import NO_ANSWER, DetourError, Write, sql_of
from data.postgres.announcements import ANNOUNCE, payloads
from data.postgres.connecting import Connection, connect, in_time
from data.postgres.pool import Silence
from solitaire.service.errors import ConflictError, RepeatError, StoreUnavailableError
from solitaire.service.topics import Topic

T = TypeVar("T")

_DIALECT = PGDialect_psycopg()  # type: ignore[no-untyped-call]


class PostgresExpress:
    def __init__(self, url: URL, silence: Silence, opening: str, origin: str) -> None:
        """`opening` begins each commit, and `origin` signs its announcements."""
        self._url, self._silence, self._opening, self._origin = url, silence, opening, origin
        self._idle: list[Connection] = []

    def is_among_ids(self, column: ColumnElement[int]) -> ColumnElement[bool]:
        return column == any_(bindparam("ids", type_=ARRAY(BigInteger)))

    async def fetch(self, query: Select[Any], ids: Sequence[int]) -> Sequence[Sequence[Any]]:
        async def run(connection: Connection) -> list[Any]:
            cursor = await connection.execute(sql_of(query, _DIALECT), {"ids": ids})
            return await cursor.fetchall()

        return await self._on_a_connection(run)

    async def commit(self, writes: Sequence[Write], news: Collection[Topic]) -> None:
        await self._on_a_connection(partial(self._commit, writes, news))

    async def _commit(
        self, writes: Sequence[Write], news: Collection[Topic], connection: Connection
    ) -> None:
        cursors, games = [connection.cursor() for _ in writes], len(writes[0].rows)
        try:
            async with connection.pipeline():
                await connection.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
                await connection.execute(self._opening)
                for cursor, (statement, rows) in zip(cursors, writes, strict=True):
                    await cursor.executemany(sql_of(statement, _DIALECT, *rows[0]), rows)
                await connection.execute(ANNOUNCE, {"payloads": payloads(news, self._origin)})
        except psycopg.errors.UniqueViolation:
            await connection.rollback()
            # The log's key is taken by whoever won a conflict, and a command's id by its first try.
            raise (RepeatError if cursors[0].rowcount == games else ConflictError) from None
        if cursors[0].rowcount != games:
            await connection.rollback()
            raise ConflictError
        await connection.commit()

    async def _on_a_connection(self, run: Callable[[Connection], Coroutine[Any, Any, T]]) -> T:
        """There are as many as there are kinds of batch."""
        await self._silence.rule_out()
        connection = None
        try:
            connection = self._idle.pop() if self._idle else await self._connect()
            answer = await in_time(connection, run(connection))
        except (ConflictError, RepeatError):
            assert connection is not None
            self._idle.append(connection)
            raise
        except BaseException as error:
            if connection:
                await connection.close()
            if not isinstance(error, StoreUnavailableError):
                raise
            if str(error) == NO_ANSWER:
                self._silence.suspect()
                raise
            raise DetourError from error
        self._idle.append(connection)
        return answer

    async def _connect(self) -> Connection:
        connection = await connect(self._url, autocommit=True)
        if not connection.is_pooled:
            connection.prepare_threshold = 0
        return connection

    async def close(self) -> None:
        await asyncio.gather(*(connection.close() for connection in self._idle))
