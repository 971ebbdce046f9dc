"""When and where each server gets its daily card."""

from typing import Any

from sqlalchemy import Row, delete, select, update

from data.queries.base import Queries, in_shards
from data.tables import schedules
from solitaire.service.addresses import Shards
from solitaire.service.dailies.model import Schedule

_row = schedules.c


def _row_of(schedule: Schedule) -> dict[str, Any]:
    row = schedule._asdict()
    row["games"] = " ".join(row.pop("keys"))
    return row


def _schedule_of(row: Row[Any]) -> Schedule:
    fields = row._asdict()
    return Schedule(keys=tuple(fields.pop("games").split()), **fields)


class ScheduleQueries(Queries):
    async def get(self, guild_id: int) -> Schedule | None:
        row = (await self._run(select(schedules).filter_by(guild_id=guild_id))).first()
        return _schedule_of(row) if row else None

    async def put(self, schedule: Schedule) -> None:
        await self._upsert(schedules, _row_of(schedule))

    async def replace(self, old: Schedule, new: Schedule) -> bool:
        query = update(schedules).filter_by(**_row_of(old)).values(_row_of(new))
        return (await self._run(query)).rowcount > 0

    async def drop(self, guild_id: int) -> None:
        await self._run(delete(schedules).filter_by(guild_id=guild_id))

    async def due(self, shards: Shards, now: int, limit: int) -> list[Schedule]:
        query = select(schedules).where(_row.next_at <= now, in_shards(_row.guild_id, shards))
        found = await self._run(query.order_by(_row.next_at).limit(limit))
        return [_schedule_of(one) for one in found]

    async def make_all_due(self, shards: Shards, now: int) -> None:
        query = update(schedules).where(_row.next_at > now, in_shards(_row.guild_id, shards))
        await self._run(query.values(next_at=now))
