"""Titles, the months that wait to be counted, and who has a champion role."""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import Update, delete, exists, insert, select, update

from data.queries.base import Queries, in_shards
from data.tables import members, months, role_holders, servers, titles
from solitaire.service.addresses import Shards
from solitaire.service.seasons.model import Crown, Prize, Title

_row = titles.c
_NEWEST_FIRST = (_row.at.desc(), _row.kind, _row.id.desc())


def _look_at(guild_id: int, due_at: int | None) -> Update:
    return update(servers).filter_by(guild_id=guild_id).values(crown_due_at=due_at)


class TitleQueries(Queries):
    async def set_winners(
        self, guild_id: int, prize: Prize, wins: Mapping[int, int], at: int
    ) -> None:
        key = {"guild_id": guild_id, **prize._asdict()}
        await self._run(delete(titles).filter_by(**key))
        for player_id, count in wins.items():
            await self._run(insert(titles).values(**key, player_id=player_id, at=at, wins=count))
        await self._run(_look_at(guild_id, 0))

    async def listed(
        self,
        guild_id: int,
        limit: int,
        skip: int = 0,
        *,
        player_id: int | None = None,
        prize: Prize | None = None,
    ) -> list[Title]:
        query = select(*_row["kind", "id", "at", "player_id"], members.c.name, _row.wins).where(
            _row.guild_id == guild_id,
            members.c.guild_id == guild_id,
            members.c.player_id == _row.player_id,
            members.c.present,
        )
        if player_id is not None:
            query = query.where(_row.player_id == player_id)
        if prize:
            query = query.where(_row.kind == prize.kind, _row.id == prize.id)
        query = query.order_by(*_NEWEST_FIRST, _row.player_id).offset(skip).limit(limit)
        return [Title(Prize(kind, one), *rest) for kind, one, *rest in await self._run(query)]

    async def drop_of(self, guild_id: int, player_id: int) -> list[Prize]:
        query = delete(titles).filter_by(guild_id=guild_id, player_id=player_id)
        prizes = [Prize(*row) for row in await self._run(query.returning(*_row[Prize._fields]))]
        await self._run(_look_at(guild_id, 0))
        return prizes

    async def holds(self, guild_id: int, prize: Prize, player_id: int) -> bool:
        query = select(titles).filter_by(guild_id=guild_id, player_id=player_id, **prize._asdict())
        return (await self._run(query)).first() is not None

    async def count_month_at(self, guild_id: int, month: date, due_at: int) -> None:
        await self._upsert(months, {"guild_id": guild_id, "month": month, "due_at": due_at})

    async def months_due(self, shards: Shards, now: int, limit: int) -> list[tuple[int, date]]:
        row = months.c
        query = select(row.guild_id, row.month).where(row.due_at <= now)
        query = query.where(in_shards(row.guild_id, shards)).order_by(row.due_at).limit(limit)
        return [(guild_id, month) for guild_id, month in await self._run(query)]

    async def take_month(self, guild_id: int, month: date) -> bool:
        query = delete(months).filter_by(guild_id=guild_id, month=month)
        return (await self._run(query)).rowcount > 0


class CrownQueries(Queries):
    async def look_at(self, guild_id: int, due_at: int) -> None:
        await self._run(_look_at(guild_id, due_at))

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]:
        row = servers.c
        query = select(row.guild_id).where(row.crown_due_at <= now, in_shards(row.guild_id, shards))
        return await self._values(query.order_by(row.crown_due_at).limit(limit))

    async def take(self, guild_id: int, now: int, until: int) -> Crown | None:
        query = _look_at(guild_id, until).where(servers.c.crown_due_at <= now)
        role_id = (await self._run(query.returning(servers.c.champion_role))).scalar()
        if role_id is None:
            return None
        won = select(*_row["player_id", "kind", "id"]).where(_row.guild_id == guild_id)
        newest = (await self._run(won.order_by(*_NEWEST_FIRST).limit(25))).all()
        champions = [row.player_id for row in newest if row[1:] == newest[0][1:]]
        held = select(*role_holders.c["player_id", "role_id"]).filter_by(guild_id=guild_id)
        holders = [(row.player_id, row.role_id) for row in await self._run(held)]
        return Crown(guild_id, role_id, champions, holders, until)

    async def rest(self, crown: Crown, until: int | None) -> None:
        await self._run(_look_at(crown.guild_id, until).filter_by(crown_due_at=crown.taken_until))

    async def note_holder(self, guild_id: int, player: int, role: int, holds: bool) -> None:
        row = {"guild_id": guild_id, "player_id": player, "role_id": role}
        if holds:
            await self._add_if_new(role_holders, row)
        else:
            await self._run(delete(role_holders).filter_by(**row))

    async def drop_unknown_holders(self, guild_id: int) -> None:
        is_known = exists().where(
            members.c.guild_id == guild_id, members.c.player_id == role_holders.c.player_id
        )
        await self._run(delete(role_holders).filter_by(guild_id=guild_id).where(~is_known))
