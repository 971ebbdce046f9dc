"""The messages that features have in chat."""

from collections.abc import Collection

from sqlalchemy import Update, delete, func, select, update

from data.queries.base import Queries, in_shards
from data.tables import posts
from solitaire.service.addresses import Address, Shards
from solitaire.service.posts.model import Post, PostId

_row = posts.c
_SHARD_KEY = func.coalesce(_row.visited, _row.guild_id)


def _change(post_id: PostId) -> Update:
    return update(posts).filter_by(**post_id._asdict())


class PostQueries(Queries):
    async def add(self, post: Post, due_at: int) -> None:
        row = post._asdict()
        row |= row.pop("id")._asdict() | row.pop("address")._asdict() | {"due_at": due_at}
        again = {"about": post.about, "owed": True, "wanted": _row.wanted + 1, "due_at": due_at}
        await self._upsert(posts, row, again)

    async def redraw(
        self, kind: str, owners: Collection[int], due_at: int, guild_id: int | None = None
    ) -> None:
        query = update(posts).where(_row.kind == kind, _row.owner.in_(owners))
        if guild_id is not None:
            query = query.filter_by(guild_id=guild_id)
        await self._run(query.values(wanted=_row.wanted + 1, due_at=due_at))

    async def drop(self, kind: str, owners: Collection[int]) -> list[Address]:
        """Returns where their messages are, which stay as they are."""
        query = delete(posts).where(_row.kind == kind, _row.owner.in_(owners))
        gone = await self._run(query.returning(*_row[Address._fields]))
        return [Address(*row) for row in gone if row.message_id]

    async def get(self, post_id: PostId) -> Post | None:
        query = select(*_row[Address._fields + Post._fields[2:]]).filter_by(**post_id._asdict())
        row = (await self._run(query)).first()
        return Post(post_id, Address(*row[:4]), *row[4:]) if row else None

    async def due(self, shards: Shards, now: int, limit: int) -> list[PostId]:
        turn = func.row_number().over(partition_by=_row.kind, order_by=_row.due_at)
        query = select(*_row[PostId._fields])
        query = query.where(_row.due_at <= now, in_shards(_SHARD_KEY, shards))
        found = await self._run(query.order_by(turn, _row.due_at, _row.kind).limit(limit))
        return [PostId(*row) for row in found]

    async def begin(self, post_id: PostId, mark: str) -> None:
        await self._run(_change(post_id).values(begun=mark))

    async def move(self, post_id: PostId, message_id: int) -> None:
        await self._run(_change(post_id).values(message_id=message_id, begun=""))

    async def rest(self, post: Post, until: int | None) -> None:
        query = _change(post.id).filter_by(wanted=post.wanted)
        await self._run(query.values(due_at=until, owed=post.owed, failures=post.failures))

    async def make_all_due(self, shards: Shards, now: int) -> None:
        query = update(posts).where(_row.due_at > now, in_shards(_SHARD_KEY, shards))
        await self._run(query.values(due_at=now))
