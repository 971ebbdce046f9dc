"""A connection as the queries see it, and where the store gets one."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Protocol

from sqlalchemy import Insert, Select, Update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

Change = tuple[Insert | Update, Mapping[str, Any]]


class Link:
    """`fetch` and `change` are for statements that are built once and hold only text and numbers.

    SQLite can run those a shorter way. Any other statement goes through `connection`.
    """

    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection

    async def fetch(self, query: Select[Any], values: Mapping[str, Any]) -> Sequence[Any]:
        """Rows whose columns can be read by name."""
        return (await self.connection.execute(query, values)).all()

    async def change(self, changes: Sequence[Change]) -> bool:
        """Stops with False at one that changes no row. Only the first should be able to."""
        for change in changes:
            if not (await self.connection.execute(*change)).rowcount:
                return False
        return True


class Links(Protocol):
    def connect(self) -> AbstractAsyncContextManager[Link]: ...

    def begin(self) -> AbstractAsyncContextManager[Link]: ...

    async def commit(self, changes: Sequence[Change]) -> bool:
        """`Link.change`, as a transaction of its own."""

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

    async def commit(self, changes: Sequence[Change]) -> bool:
        async with self.begin() as link:
            return await link.change(changes)

    async def close(self) -> None:
        await self._engine.dispose()
