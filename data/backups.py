"""Backups. Whichever database it came from, a backup is one SQLite file in that one's format."""

import asyncio
import errno
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, create_engine, func, insert, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.pool import NullPool

from data.migrate import format_of, migrate
from data.opening import explained, sole_use
from data.snapshots import put_in_place, snapshot
from data.tables import games, heartbeats
from data.url import DatabaseError, address_of, describe, file_of

_BATCH = 2000  # rows
_STILL_RUNNING = 10  # seconds since a heartbeat
_NO_STORE = "it holds no games of this bot yet. Is DATABASE_URL the one that the bot uses?"
_OCCUPIED = "it is not empty. To replace what is in it, add --overwrite"
_FAILED_WRITES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC)


async def back_up(database_url: str, file: Path, *, overwrite: bool) -> int:
    """Copy one moment of a store that may be in use. Returns the number of games."""
    url = address_of(database_url)
    path = file_of(url)
    with _about(f"Can't write {file}"):
        _check_target(file, path, overwrite)
        with _draft_beside(file) as draft:
            with explained(url), _writing(draft):
                if path is None:
                    async with _transaction(url) as source:
                        await source.run_sync(_download, draft)
                elif await asyncio.to_thread(path.exists):
                    snapshot(path, draft)
                with _opened(draft) as copy:
                    if format_of(copy) is None:
                        raise DatabaseError(_NO_STORE)
                    count = _count_games(copy)
            put_in_place(draft, file)
    return count


def _check_target(file: Path, database: Path | None, overwrite: bool) -> None:
    if database and file.resolve() in _with_journals(database):
        raise DatabaseError(f"{file} is the database itself. Choose another name")
    if file.exists() and not overwrite:
        raise DatabaseError(f"{file} exists. Choose another name, or add --overwrite")


async def restore(database_url: str, file: Path, *, overwrite: bool) -> tuple[int, Path | None]:
    """Returns the number of games, and where an SQLite file that was replaced now is."""
    url = address_of(database_url)
    path = file_of(url)
    with _about(f"Can't restore to {describe(url)}"), _draft_beside(path) as draft:
        with _about(f"Can't read the backup {file}"), _writing(draft):
            count = _unpack(file, draft)
        with explained(url), sole_use(url):
            if path:
                return count, _replace_file(path, draft, overwrite)
            async with _transaction(url) as target:
                await target.run_sync(_upload, draft, overwrite)
    return count, None


def _unpack(file: Path, draft: Path) -> int:
    """Reads every page of the backup, and brings the copy to today's format."""
    file.open("rb").close()  # the system's reason is clearer than SQLite's
    snapshot(file, draft)
    with _opened(draft) as copy:
        try:
            if format_of(copy) is None:
                raise DatabaseError("it was not made by `solitaire-bot backup`")
        except DatabaseError as error:
            raise DatabaseError(f"Can't read the backup {file}: {error}") from None
        migrate(copy)
        return _count_games(copy)


def _replace_file(path: Path, draft: Path, overwrite: bool) -> Path | None:
    occupied = path.exists() and _is_occupied(path)
    if occupied and not overwrite:
        raise DatabaseError(_OCCUPIED)
    aside = path.with_name(f"{path.name}.replaced-{time.time_ns() // 10**6}")
    # A journal that stayed behind would be applied to the new file.
    for old, new in zip(_with_journals(path), _with_journals(aside), strict=True):
        if occupied and old.exists():
            old.rename(new)
        old.unlink(missing_ok=True)
    put_in_place(draft, path)
    return aside if occupied else None


def _is_occupied(path: Path) -> bool:
    """A damaged file counts as occupied: it is what a restore is for, and is worth keeping."""
    try:
        with _opened(path) as connection:
            return _has_rows(connection)
    except (OSError, sqlite3.Error, DBAPIError):
        return True


def _download(source: Connection, draft: Path) -> None:
    if found := format_of(source):
        with _opened(draft) as copy:
            migrate(copy, found)
            _copy_rows(source, copy, _tables_of(copy))


def _upload(target: Connection, draft: Path, overwrite: bool) -> None:
    """In one transaction, so a failure leaves the database as it was."""
    migrate(target)
    with _opened(draft) as copy:
        tables = _tables_of(copy)
        if _has_rows(target, tables) and not overwrite:
            raise DatabaseError(_OCCUPIED)
        if time.time() - (target.scalar(select(func.max(heartbeats.c.at))) or 0) < _STILL_RUNNING:
            raise DatabaseError(f"a bot used it in the last {_STILL_RUNNING} s. Stop that first")
        for table in tables.sorted_tables:
            target.execute(table.delete())
        _copy_rows(copy, target, tables)


def _tables_of(connection: Connection) -> MetaData:
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name != "alembic_version")
    return tables


def _has_rows(connection: Connection, tables: MetaData | None = None) -> bool:
    format_of(connection)  # refuses a newer one
    tables = _tables_of(connection) if tables is None else tables
    return any(connection.execute(select(one).limit(1)).first() for one in tables.sorted_tables)


def _count_games(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(games)) or 0


def _copy_rows(source: Connection, target: Connection, tables: MetaData) -> None:
    for table in tables.sorted_tables:
        rows = source.execute(select(table), execution_options={"yield_per": _BATCH})
        for batch in rows.partitions(_BATCH):
            target.execute(insert(table), [row._asdict() for row in batch])


@contextmanager
def _opened(path: Path) -> Iterator[Connection]:
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    with engine.begin() as connection:
        yield connection


def _transaction(url: URL) -> AbstractAsyncContextManager[AsyncConnection]:
    """A PostgreSQL transaction that sees one moment throughout."""
    from data.postgres.pool import long_transaction

    return long_transaction(url, "REPEATABLE READ")


def _with_journals(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm")]


@contextmanager
def _draft_beside(path: Path | None) -> Iterator[Path]:
    """An empty file that only its owner can read: a store holds hidden cards and a secret."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(".partial", ".solitaire-", path and path.parent)
    os.close(descriptor)
    try:
        yield Path(name)
    except _DraftError as error:
        raise OSError(errno.ENOSPC, str(error)) from error
    finally:
        for suffix in ("", "-journal"):
            Path(name + suffix).unlink(missing_ok=True)


class _DraftError(Exception):
    """Passes by the handlers that would blame what was being read."""


@contextmanager
def _writing(draft: Path) -> Iterator[None]:
    """Nothing but the draft is written in here, so a write that fails is about its disk."""
    try:
        yield
    except (sqlite3.Error, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        if getattr(cause, "sqlite_errorcode", None) not in _FAILED_WRITES:
            raise
        raise _DraftError(f"there is no room for a copy in {draft.parent} ({cause})") from error


@contextmanager
def _about(what: str) -> Iterator[None]:
    """Puts `what` before the reason for which a file could not be used."""
    try:
        yield
    except OSError as error:
        raise DatabaseError(f"{what}: {error.strerror}") from error
    except sqlite3.Error as error:
        raise DatabaseError(f"{what}: {error}") from error
    except DBAPIError as error:
        raise DatabaseError(f"{what}: {error.orig}") from error
