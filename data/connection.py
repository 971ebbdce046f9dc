"""What the store needs from either kind of database."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Protocol

from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection

from solitaire.service.errors import StoreUnavailableError

QUEUE_SECONDS = 10  # how long a caller waits for a connection


class Database(Protocol):
    def read(self) -> AbstractAsyncContextManager[AsyncConnection]: ...

    def write(self, *, alone: bool = False) -> AbstractAsyncContextManager[AsyncConnection]:
        """One transaction. While one runs `alone`, no other does in any process."""

    async def notify(self, connection: AsyncConnection, versions: Mapping[int, int]) -> None:
        """Have other processes told of these games' versions, if the transaction commits."""

    def listen(self, announce: Callable[[int, int], None]) -> None:
        """From now on, pass on the games and versions of other processes' commits."""

    async def close(self) -> None: ...


@contextmanager
def availability() -> Iterator[None]:
    """Turns the drivers' many errors into the one that the service knows."""
    try:
        yield
    except (IntegrityError, sqlite3.IntegrityError):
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
