"""The store on SQLite or PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import (
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    nullcontext,
)
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from data.connection import Database, availability
from data.feed import Feed
from data.migrate import format_of, known_formats, migrate
from data.move_queue import MoveQueue
from data.postgres import Postgres
from data.queries.dailies import DailyQueries
from data.queries.displays import DisplayQueries
from data.queries.games import GameQueries
from data.queries.installation import InstallationQueries
from data.queries.players import PlayerQueries
from data.queries.posts import PostQueries
from data.queries.results import ResultQueries
from data.sqlite import Sqlite
from data.url import DatabaseError, address_of, describe, file_of
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.games.model import Change


class SqlTables:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection
        self.games = GameQueries(connection)
        self.displays = DisplayQueries(connection)
        self.players = PlayerQueries(connection)
        self.results = ResultQueries(connection)
        self.dailies = DailyQueries(connection)
        self.posts = PostQueries(connection)
        self.installation = InstallationQueries(connection)


class SqlStore:
    def __init__(self, url: URL) -> None:
        self._database: Database = Sqlite(url) if file_of(url) else Postgres(url)
        self._moves = MoveQueue(self.write) if file_of(url) else None
        self._feed = Feed()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[SqlTables]:
        with availability():
            async with self._database.read() as connection:
                yield SqlTables(connection)

    @asynccontextmanager
    async def write(self, *, alone: bool = False) -> AsyncIterator[SqlTables]:
        with availability():
            async with self._database.write(alone=alone) as connection:
                yield (tables := SqlTables(connection))
                await self._database.notify(connection, tables.games.saved)
        for game_id, version in tables.games.saved.items():
            self._feed.announce(game_id, version)

    async def save(self, change: Change) -> None:
        if self._moves:
            await self._moves.save(change)
        else:
            async with self.write() as tables:
                await tables.games.save(change)

    def follow(self, game_id: int) -> AbstractContextManager[asyncio.Event]:
        self._database.listen(self._feed.announce)
        return self._feed.follow(game_id)

    async def close(self) -> None:
        if self._moves:
            await self._moves.finish()
        await self._database.close()


@asynccontextmanager
async def open_store(database_url: str, *, exclusive: bool = False) -> AsyncIterator[SqlStore]:
    """Open a database, creating or migrating it. Raises `DatabaseError` if it can't be used.

    A bot opens it `exclusive`, which keeps a second bot off an SQLite file.
    """
    url = address_of(database_url)
    async with AsyncExitStack() as stack:
        with explained(url):
            if exclusive:
                stack.enter_context(sole_use(url))
            store = SqlStore(url)
            stack.push_async_callback(store.close)
            await _prepare(url, store, exclusive)
        yield store


async def _prepare(url: URL, store: SqlStore, exclusive: bool) -> None:
    if path := file_of(url):
        await asyncio.to_thread(_create, path)
    async with store.read() as tables:
        current = await tables.connection.run_sync(format_of) == known_formats()[-1]
        if path:
            await tables.connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    if not current:
        # Tables must not change under an older bot that is still running.
        with nullcontext() if exclusive else sole_use(url):
            async with store.write() as tables:
                await tables.connection.run_sync(migrate)


def _create(path: Path) -> None:
    """For its owner alone: it will hold hidden cards, and the secret of the dailies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)


@contextmanager
def sole_use(url: URL) -> Iterator[None]:
    """Holds an SQLite file against other bots. The system lets go when a process dies."""
    path = file_of(url)
    if path is None:
        yield
        return
    lock = FileLock(f"{path}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise DatabaseError("another bot is running on it. Stop that one first") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def explained(url: URL) -> Iterator[None]:
    """Names the database in whatever goes wrong with it."""
    try:
        with availability():
            yield
    except (DatabaseError, StoreUnavailableError) as error:
        raise DatabaseError(f"Can't use the database {describe(url)}: {error}") from error
