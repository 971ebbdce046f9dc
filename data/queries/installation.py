"""What belongs to the installation: its few values, and its shards' heartbeats."""

from sqlalchemy import select

from data.queries.base import Queries
from data.tables import heartbeats, installation
from solitaire.service.addresses import Shards


class InstallationQueries(Queries):
    async def get(self, key: str) -> str | None:
        return (await self._run(select(installation.c.value).filter_by(key=key))).scalar()

    async def put(self, key: str, value: str) -> None:
        await self._upsert(installation, {"key": key, "value": value})

    async def keep(self, key: str, value: str) -> str:
        await self._add_if_new(installation, {"key": key, "value": value})
        return await self.get(key) or value

    async def heartbeats(self) -> dict[tuple[int, int], int]:
        rows = await self._run(select(heartbeats))
        return {(row.shard_count, row.shard_id): row.at for row in rows}

    async def beat(self, shards: Shards, now: int) -> None:
        for shard_id in shards.ids:
            row = {"shard_count": shards.total, "shard_id": shard_id, "at": now}
            await self._upsert(heartbeats, row)
