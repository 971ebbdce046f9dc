"""Getting a database ready for use: claiming it, and creating or migrating its tables.

PostgreSQL's modules are imported only when they are needed, as their driver is an extra.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from data.automatic_backups import back_up_before_migration
from data.connection import Database, availability
from data.migrate import format_of, known_formats, migrate
from data.room import lack_of_room
from data.sqlite import Sqlite
from data.url import DatabaseError, describe, file_of
from solitaire.service.addresses import Shards
from solitaire.service.errors import StoreUnavailableError

log = logging.getLogger(__name__)


def database_at(url: URL) -> Database:
    if file_of(url):
        return Sqlite(url)
    from data.postgres.database import Postgres

    return Postgres(url)


@asynccontextmanager
async def prepared(url: URL, exclusive: bool, shards: Shards | None) -> AsyncIterator[None]:
    async with AsyncExitStack() as claims:
        with explained(url):
            if path := file_of(url):
                await asyncio.to_thread(_create, path)
                if exclusive:
                    claims.enter_context(sole_use(url))
                found = await _prepare_sqlite(url, path, exclusive)
            else:
                from data.postgres.pool import long_transaction
                from data.postgres.shard_claim import claimed

                if shards:
                    await claims.enter_async_context(claimed(url, shards))
                async with long_transaction(url, "READ COMMITTED") as connection:
                    found = await connection.run_sync(migrate)
        if found is None:
            log.info("Made a new, empty store in %s", describe(url))
        yield


async def _prepare_sqlite(url: URL, path: Path, exclusive: bool) -> str | None:
    """Returns the format that it had."""
    database = Sqlite(url)
    try:
        async with database.read() as connection:
            found = await connection.run_sync(format_of)
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if found != known_formats()[-1]:
            # Tables must not change under an older bot that is still running.
            with nullcontext() if exclusive else sole_use(url):
                if found:
                    await back_up_before_migration(path, datetime.now(UTC).date(), found)
                async with database.write() as connection:
                    await connection.run_sync(migrate)
        if exclusive:
            await database.wipe_leftovers()
    finally:
        await database.close()
    return found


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
    try:
        held = FileLock(f"{path}.lock", blocking=False).acquire()
    except Timeout:
        raise DatabaseError("another bot is running on it. Stop that one first") from None
    with held:
        yield


@contextmanager
def explained(url: URL) -> Iterator[None]:
    """Names the database in whatever goes wrong with it."""
    try:
        with availability():
            yield
    except (DatabaseError, StoreUnavailableError) as error:
        reason = str(error)
        # SQLite's own words for it include "disk I/O error" and "unable to open database file".
        if isinstance(error, StoreUnavailableError) and (path := file_of(url)):
            reason = lack_of_room(path.parent) or reason
        raise DatabaseError(f"Can't use the database {describe(url)}: {reason}") from error
