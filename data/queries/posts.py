"""Each server's schedule, and the daily cards posted there."""

from datetime import date
from typing import Any

from sqlalchemy import Row, delete, select, update

from data.queries.base import Queries, in_shards
from data.tables import posts, schedules
from solitaire.service.addresses import Shards
from solitaire.service.dailies.model import Post, Schedule

_POSTS = select(*posts.c[Post._fields])


def _schedule_row(schedule: Schedule) -> dict[str, Any]:
    row = schedule._asdict()
    row["games"] = " ".join(row.pop("keys"))
    return row


def _schedule_of(row: Row[Any]) -> Schedule:
    fields = row._asdict()
    return Schedule(keys=tuple(fields.pop("games").split()), **fields)


class PostQueries(Queries):
    async def schedule(self, guild_id: int) -> Schedule | None:
        row = (await self._run(select(schedules).filter_by(guild_id=guild_id))).first()
        return _schedule_of(row) if row else None

    async def set_schedule(self, schedule: Schedule) -> None:
        await self._upsert(schedules, _schedule_row(schedule))

    async def replace_schedule(self, old: Schedule, new: Schedule) -> bool:
        query = update(schedules).filter_by(**_schedule_row(old)).values(_schedule_row(new))
        return (await self._run(query)).rowcount > 0

    async def drop_schedule(self, guild_id: int) -> None:
        await self._run(delete(schedules).filter_by(guild_id=guild_id))

    async def due(self, shards: Shards, now: int, limit: int) -> list[Schedule]:
        row = schedules.c
        query = select(schedules).where(row.next_at <= now, in_shards(row.guild_id, shards))
        found = await self._run(query.order_by(row.next_at).limit(limit))
        return [_schedule_of(one) for one in found]

    async def get(self, guild_id: int, key: str, day: date) -> Post | None:
        row = (await self._run(_POSTS.filter_by(guild_id=guild_id, key=key, day=day))).first()
        return Post(*row) if row else None

    async def put(self, post: Post) -> None:
        await self._upsert(posts, post._asdict())

    async def mark_stale(self, guild_id: int, key: str, day: date, due_at: int) -> None:
        query = update(posts).filter_by(guild_id=guild_id, key=key, day=day)
        await self._run(query.values(stale_at=due_at))

    async def take_stale(self, shards: Shards, now: int, until: int, limit: int) -> list[Post]:
        row = posts.c
        query = _POSTS.where(
            row.stale_at <= now, row.message_id.is_not(None), in_shards(row.guild_id, shards)
        )
        found = await self._run(query.order_by(row.stale_at).limit(limit).with_for_update())
        taken = [Post(*one) for one in found]
        for post in taken:
            await self.mark_stale(post.guild_id, post.key, post.day, until)
        return taken

    async def mark_fresh(self, post: Post, taken_until: int) -> None:
        query = update(posts).filter_by(
            guild_id=post.guild_id, key=post.key, day=post.day, stale_at=taken_until
        )
        await self._run(query.values(stale_at=None))
