"""What the queries share: the connection, upserts, and the shard of a server."""

from collections.abc import Mapping
from typing import Any, TypeVar

from sqlalchemy import BigInteger, ColumnElement, Select, Table, and_, func, literal
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from solitaire.service.addresses import NO_SHARD, Shards
from solitaire.service.games.model import Game
from solitaire.service.topics import Topic

T = TypeVar("T")
News = dict[Topic, Game | None]  # a game's topic may come with the game as it was saved


class Queries:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection, self._run = connection, connection.execute
        self.news: News = {}

    def _announce(self, *topics: Topic) -> None:
        """To their watchers in every process, once the transaction has committed."""
        self.news.update(dict.fromkeys(topics))

    async def _values(self, query: Select[T]) -> list[T]:
        return list(await self._connection.scalars(query))

    def _insert(self, table: Table, row: Mapping[str, Any]) -> sqlite.Insert | postgresql.Insert:
        if self._connection.dialect.name == "sqlite":
            return sqlite.insert(table).values(row)
        return postgresql.insert(table).values(row)

    async def _add_if_new(self, table: Table, row: Mapping[str, Any]) -> bool:
        return (await self._run(self._insert(table, row).on_conflict_do_nothing())).rowcount > 0

    async def _upsert(
        self, table: Table, row: Mapping[str, Any], changes: Mapping[str, Any] | None = None
    ) -> None:
        """Insert the row, or else apply `changes` (by default, the row) to the one there."""
        keys = table.primary_key.columns.keys()
        changes = changes or {name: value for name, value in row.items() if name not in keys}
        await self._run(
            self._insert(table, row).on_conflict_do_update(index_elements=keys, set_=changes)
        )

    async def _add_up(
        self, table: Table, key: Mapping[str, Any], amounts: Mapping[str, int]
    ) -> None:
        sums = {name: table.c[name] + amount for name, amount in amounts.items()}
        await self._upsert(table, {**key, **amounts}, sums)


def in_shards(key: ColumnElement[int], shards: Shards) -> ColumnElement[bool]:
    """`key` is Discord's id of a server, 0 in its other chats, and null outside chat."""
    shard = func.coalesce(key // literal(1 << 22, BigInteger) % shards.total, NO_SHARD)
    conditions: list[ColumnElement[bool]] = [shard.in_(shards.ids)]
    if shards.without:
        conditions.append(key.is_(None) | key.not_in(shards.without))
    if shards.only is not None:
        conditions.append(key.in_(shards.only))
    return and_(*conditions)
