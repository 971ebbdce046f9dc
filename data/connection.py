"""A connection as the queries see it, and where the store gets one."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Protocol

from sqlalchemy import Insert, Select, Update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

Write = tuple[Insert | Update, Mapping[str, Any]]


class Link:
    """`fetch` and `write` are for statements that are built once and hold only text and numbers.

    SQLite has a shorter way for `fetch` and `Links.commit`. Other statements use `connection`.
    """

    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection

    async def fetch(self, query: Select[Any], values: Mapping[str, Any]) -> Sequence[Any]:
        """Rows whose columns can be read by name."""
        return (await self.connection.execute(query, values)).all()

    async def write(self, writes: Sequence[Write]) -> bool:
        """Stops with False at one that changes no row. Only the first should be able to."""
        for write in writes:
            if not (await self.connection.execute(*write)).rowcount:
                return False
        return True


class Links(Protocol):
    def connect(self) -> AbstractAsyncContextManager[Link]: ...

    def begin(self) -> AbstractAsyncContextManager[Link]: ...

    async def commit(self, writes: Sequence[Write]) -> bool:
        """`Link.write`, as a transaction of its own."""

    async def close(self) -> None: ...


class PooledLinks:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Link]:
        async with self._engine.connect() as connection:
            yield Link(connection)

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[Link]:
        async with self._engine.begin() as connection:
            yield Link(connection)

    async def commit(self, writes: Sequence[Write]) -> bool:
        async with self.begin() as link:
            return await link.write(writes)

    async def close(self) -> None:
        await self._engine.dispose()
