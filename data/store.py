"""The store on SQLite or PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext

from filelock import FileLock, Timeout
from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from data.address import DatabaseError, address_of, describe, file_of
from data.engines import availability, reading_engine, writing_engine
from data.queries.dailies import DailyQueries
from data.queries.games import GameQueries
from data.queries.installation import InstallationQueries
from data.queries.players import PlayerQueries
from data.queries.posts import PostQueries
from data.queries.results import ResultQueries
from data.schema import format_of, known_formats, migrate
from solitaire.service.errors import StoreUnavailableError


class SqlTables:
    def __init__(self, connection: AsyncConnection) -> None:
        self.games = GameQueries(connection)
        self.players = PlayerQueries(connection)
        self.results = ResultQueries(connection)
        self.dailies = DailyQueries(connection)
        self.posts = PostQueries(connection)
        self.installation = InstallationQueries(connection)


class SqlStore:
    def __init__(self, reader: AsyncEngine, writer: AsyncEngine) -> None:
        self._reader, self._writer = reader, writer

    @asynccontextmanager
    async def read(self) -> AsyncIterator[SqlTables]:
        with availability():
            async with self._reader.connect() as connection:
                yield SqlTables(connection)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[SqlTables]:
        with availability():
            async with self._writer.begin() as connection:
                yield SqlTables(connection)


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
            reader, writer = reading_engine(url), writing_engine(url)
            stack.push_async_callback(reader.dispose)
            stack.push_async_callback(writer.dispose)
            await _prepare(url, reader, writer, exclusive)
        yield SqlStore(reader, writer)


async def _prepare(url: URL, reader: AsyncEngine, writer: AsyncEngine, exclusive: bool) -> None:
    if path := file_of(url):
        await asyncio.to_thread(path.parent.mkdir, parents=True, exist_ok=True)
    async with reader.connect() as connection:
        current = await connection.run_sync(format_of) == known_formats()[-1]
        if path:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    if not current:
        # Tables must not change under an older bot that is still running.
        with nullcontext() if exclusive else sole_use(url):
            async with writer.begin() as connection:
                await connection.run_sync(migrate)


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
