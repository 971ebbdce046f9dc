"""Each server's settings."""

from sqlalchemy import delete, select, update

from data.queries.base import Queries
from data.tables import role_holders, servers
from solitaire.service.servers.model import Server


class ServerQueries(Queries):
    async def get(self, guild_id: int) -> Server | None:
        query = select(*servers.c[Server._fields]).filter_by(guild_id=guild_id)
        row = (await self._run(query)).first()
        return Server(**row._asdict()) if row else None

    async def change(self, guild_id: int, **changes: int | str) -> None:
        await self._upsert(servers, Server(guild_id)._asdict() | changes, changes)

    async def spend_ping(self, guild_id: int, now: int, pause: int) -> bool:
        row = servers.c
        query = update(servers).where(row.guild_id == guild_id, row.ping_role != 0)
        query = query.where(~row.pinged_at.between(now - pause + 1, now + pause))
        return (await self._run(query.values(pinged_at=now))).rowcount > 0

    async def drop(self, guild_id: int) -> None:
        for table in (servers, role_holders):
            await self._run(delete(table).filter_by(guild_id=guild_id))
