"""Engines for SQLite and PostgreSQL, each set up the way it is safe and quick."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import NullPool

from data.url import DatabaseError
from solitaire.service.errors import StoreUnavailableError

# How long a statement waits for another program's lock, and a caller for a connection.
LOCK_SECONDS = 2
QUEUE_SECONDS = 10

DUPLICATE = (IntegrityError, sqlite3.IntegrityError)


def sqlite_engine(url: URL) -> AsyncEngine:
    """It keeps no connection and begins no transaction: `data.sqlite` does both."""
    engine = create_async_engine(
        url,
        connect_args={"timeout": LOCK_SECONDS, "isolation_level": None},
        poolclass=NullPool,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def connect(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA secure_delete=FAST")
        cursor.close()

    return engine


def postgres_engine(url: URL, isolation: str) -> AsyncEngine:
    try:
        return create_async_engine(
            url,
            connect_args={"timeout": QUEUE_SECONDS},
            isolation_level=isolation,
            skip_autocommit_rollback=True,
            pool_size=5,
            max_overflow=0,
            pool_timeout=QUEUE_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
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
    except DUPLICATE:
        raise
    except DBAPIError as error:
        raise StoreUnavailableError(str(error.orig).splitlines()[0]) from error
    except (OSError, PoolTimeoutError, sqlite3.Error) as error:
        raise StoreUnavailableError(str(error) or "the database does not answer") from error
    except Exception as error:
        # While it connects, asyncpg's errors reach us unwrapped.
        if type(error).__module__.startswith("asyncpg"):
            raise StoreUnavailableError(str(error)) from error
        raise
