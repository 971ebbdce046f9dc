"""Each server's settings."""

from sqlalchemy import delete, select

from data.queries.base import Queries
from data.tables import servers
from solitaire.service.servers.model import Server


class ServerQueries(Queries):
    async def get(self, guild_id: int) -> Server | None:
        row = (await self._run(select(servers).filter_by(guild_id=guild_id))).first()
        return Server(**row._asdict()) if row else None

    async def change(self, guild_id: int, **changes: bool | str) -> None:
        await self._upsert(servers, Server(guild_id)._asdict() | changes, changes)

    async def drop(self, guild_id: int) -> None:
        await self._run(delete(servers).filter_by(guild_id=guild_id))
