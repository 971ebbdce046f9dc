"""The store on SQLite or PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL

from data import codec
from data.connection import Link, Links, PooledLinks
from data.migrate import format_of, known_formats, migrate
from data.postgres import availability, postgres_engine, sqlite_engine
from data.queries.dailies import DailyQueries
from data.queries.games import GameQueries, save_by
from data.queries.installation import InstallationQueries
from data.queries.players import PlayerQueries
from data.queries.posts import PostQueries
from data.queries.results import ResultQueries
from data.recent import RecentRows
from data.sqlite import SqliteLinks
from data.url import DatabaseError, address_of, describe, file_of
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.games.model import Event, Game

_SQLITE_READERS = 3
_RECENT_GAMES = 600


class SqlTables:
    def __init__(self, link: Link) -> None:
        self.connection = link.connection
        self.games = GameQueries(link)
        self.players = PlayerQueries(link)
        self.results = ResultQueries(link)
        self.dailies = DailyQueries(link)
        self.posts = PostQueries(link)
        self.installation = InstallationQueries(link)


class SqlStore:
    def __init__(self, url: URL, exclusive: bool) -> None:
        self._recent = RecentRows(_RECENT_GAMES if exclusive and file_of(url) else 0)
        self._readers: Links
        self._writers: Links
        if file_of(url):
            engine = sqlite_engine(url)
            self._readers = SqliteLinks(engine, _SQLITE_READERS)
            self._writers = SqliteLinks(engine, 1)
        else:
            self._readers = PooledLinks(postgres_engine(url, "AUTOCOMMIT"))
            self._writers = PooledLinks(postgres_engine(url, "READ COMMITTED"))

    @asynccontextmanager
    async def read(self) -> AsyncIterator[SqlTables]:
        with availability():
            async with self._readers.connect() as link:
                yield SqlTables(link)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[SqlTables]:
        tables = None
        try:
            with availability():
                async with self._writers.begin() as link:
                    yield (tables := SqlTables(link))
        finally:
            if tables:
                self._recent.forget(tables.games.changed)
                if tables.players.changed:
                    self._recent.forget_all()

    async def game(self, game_id: int) -> Game | None:
        row = await self._recent.get(game_id, self._row)
        return codec.game_of(row) if row else None

    async def _row(self, game_id: int) -> Any:
        async with self.read() as tables:
            return await tables.games.row(game_id)

    async def save(self, game: Game, events: Sequence[Event]) -> None:
        try:
            with availability():
                self._recent.update(game.id, await save_by(self._writers.commit, game, events))
        except BaseException:
            self._recent.forget([game.id])
            raise

    async def close(self) -> None:
        await self._readers.close()
        await self._writers.close()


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
            store = SqlStore(url, exclusive)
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
