"""What the store needs from either kind of database."""

import asyncio
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager
from functools import cache
from typing import Any, NamedTuple, Protocol

from sqlalchemy import ClauseElement, ColumnElement, Dialect, Insert, Select, Update
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection

from data.feed import Feed
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.topics import Topic

QUEUE_SECONDS = 5  # how long a caller waits for a connection
NONE_FREE = f"no connection came free in {QUEUE_SECONDS} s"
NO_ANSWER = "the database does not answer"


class Write(NamedTuple):
    statement: Insert | Update
    rows: list[dict[str, Any]]


class DetourError(Exception):
    """The express way has failed where the pools may not. They also tell the reason better."""


class Express(Protocol):
    """Statements that go straight to the driver, so their values must be plain ones."""

    def is_among_ids(self, column: ColumnElement[int]) -> ColumnElement[bool]: ...

    async def fetch(self, query: Select[Any], ids: Sequence[int]) -> Sequence[Sequence[Any]]: ...

    async def commit(self, writes: Sequence[Write], news: Collection[Topic]) -> None:
        """One transaction, which announces these topics.

        Raises `ConflictError` unless all of the first write takes effect, or `RepeatError`.
        """


@cache
def sql_of(statement: ClauseElement, dialect: Dialect, *names: str) -> str:
    """`names` are those of the values that it will be given."""
    return str(statement.compile(dialect=dialect, column_keys=names))


class Database(Protocol):
    @property
    def express(self) -> Express: ...

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]: ...

    def write(self, *, alone: bool = False) -> AbstractAsyncContextManager[AsyncConnection]:
        """One transaction. While one runs `alone`, no other does in any process.

        That is for deleting a player: it may take long, and SQLite's files keep no trace of it.
        """

    async def notify(self, connection: AsyncConnection, news: Collection[Topic]) -> None:
        """Have other processes told of these topics, if the transaction commits."""

    def listen(self, feed: Feed) -> None:
        """From now on, tell the feed of other processes' commits."""

    async def close(self) -> None: ...


@contextmanager
def availability() -> Iterator[None]:
    """Turns the drivers' many errors into the one that the service knows."""
    try:
        yield
    except (IntegrityError, sqlite3.IntegrityError):
        raise
    except DBAPIError as error:
        raise StoreUnavailableError(reason_of(error.orig or error)) from error
    except PoolTimeoutError as error:
        raise StoreUnavailableError(NONE_FREE) from error
    except (OSError, sqlite3.Error) as error:
        raise StoreUnavailableError(reason_of(error)) from error


async def stop(task: asyncio.Task[None] | None) -> None:
    if task:
        task.cancel()
        await asyncio.wait([task])


def reason_of(error: BaseException) -> str:
    """The first line alone: the others may quote a row's values."""
    return " ".join(str(error).partition("\n")[0].split()) or NO_ANSWER
