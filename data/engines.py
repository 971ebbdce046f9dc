"""Connections to SQLite and PostgreSQL, each set up the way it is safe and quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from data.address import DatabaseError, file_of
from solitaire.service.errors import StoreUnavailableError

# How long a statement waits for another program's lock, and a caller for a connection.
LOCK_SECONDS = 2
QUEUE_SECONDS = 10


def writing_engine(url: URL) -> AsyncEngine:
    """For SQLite, one connection: writers that queue here never meet its lock."""
    if file_of(url) is None:
        return _postgres(url)
    engine = _sqlite(url, pool_size=1)

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def reading_engine(url: URL) -> AsyncEngine:
    options = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
    return _sqlite(url, pool_size=3, **options) if file_of(url) else _postgres(url, **options)


def _sqlite(url: URL, **options: Any) -> AsyncEngine:
    engine = create_async_engine(
        url,
        connect_args={"timeout": LOCK_SECONDS, "isolation_level": None},
        max_overflow=0,
        pool_timeout=QUEUE_SECONDS,
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def connect(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA secure_delete=FAST")
        cursor.close()

    return engine


def _postgres(url: URL, **options: Any) -> AsyncEngine:
    try:
        return create_async_engine(
            url,
            connect_args={"timeout": QUEUE_SECONDS},
            pool_size=5,
            max_overflow=0,
            pool_timeout=QUEUE_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
            **options,
        )
    except ImportError:
        raise DatabaseError(
            'PostgreSQL needs the extra "postgres": pip install ".[postgres]"'
        ) from None


@contextmanager
def availability() -> Iterator[None]:
    """Turns the drivers' many errors into the one that the service knows."""
    try:
        yield
    except IntegrityError:
        raise
    except DBAPIError as error:
        raise StoreUnavailableError(str(error.orig).splitlines()[0]) from error
    except (OSError, PoolTimeoutError) as error:
        raise StoreUnavailableError(str(error) or "the database does not answer") from error
    except Exception as error:
        # While it connects, asyncpg's errors reach us unwrapped.
        if type(error).__module__.startswith("asyncpg"):
            raise StoreUnavailableError(str(error)) from error
        raise
