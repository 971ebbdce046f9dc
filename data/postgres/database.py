"""What the store needs from PostgreSQL."""

import asyncio
import secrets
from collections.abc import Collection
from contextlib import AbstractAsyncContextManager

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from data.connection import stop
from data.feed import Feed
from data.postgres.announcements import Listener, announce, count, payloads
from data.postgres.express import PostgresExpress
from data.postgres.pool import Pool, Silence
from solitaire.service.topics import Topic

_WRITERS = 0x536F6C6974616973  # any number that other programs are unlikely to lock
# A process that freezes or is cut off in a transaction must not keep its locks from the others.
_BEGIN = "SET LOCAL idle_in_transaction_session_timeout = '30s'"
_WRITE = f"{_BEGIN}; SET LOCAL lock_timeout = '5s'; SELECT pg_advisory_xact_lock_shared({_WRITERS})"
_WRITE_ALONE = f"{_BEGIN}; SET LOCAL lock_timeout = '3s'; SELECT pg_advisory_xact_lock({_WRITERS})"
# Many moves share this commit, so they don't wait long for a lock that only one of them needs.
_WRITE_EXPRESS = (
    "SELECT set_config('idle_in_transaction_session_timeout', '30s', true), "
    f"set_config('lock_timeout', '200ms', true), pg_advisory_xact_lock_shared({_WRITERS})"
)


class Postgres:
    def __init__(self, url: URL) -> None:
        self._url, self._silence = url, Silence(url)
        self._readers = Pool(url, "AUTOCOMMIT", self._silence)
        self._writers = Pool(url, "READ COMMITTED", self._silence)
        self._origin = secrets.token_hex(8)
        self.express = PostgresExpress(url, self._silence, _WRITE_EXPRESS, self._origin)
        self._listener: asyncio.Task[None] | None = None

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._readers.transaction()

    def write(self, *, alone: bool = False) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._writers.transaction(_WRITE_ALONE if alone else _WRITE, patient=alone)

    async def notify(self, connection: AsyncConnection, news: Collection[Topic]) -> None:
        if news:
            await count(connection, news)
            await announce(connection, payloads(news, self._origin))

    def listen(self, feed: Feed) -> None:
        if self._listener is None:
            listener = Listener(self._url, self._readers, feed, self._origin)
            self._listener = asyncio.create_task(listener.run())

    async def close(self) -> None:
        await stop(self._listener)
        await self.express.close()
        await self._readers.close()
        await self._writers.close()
        await self._silence.close()
