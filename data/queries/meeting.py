"""Who is at the table, and a server's live matches and races."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, exists, func, insert, select, tuple_, update

from data.queries.base import Queries
from data.tables import LIVE_MATCH, contests, displays, games, presence
from solitaire.service.meeting.port import Present
from solitaire.service.players.model import Player

_row = presence.c


class MeetingQueries(Queries):
    async def report(self, process: int, people: Collection[Present], until: int) -> None:
        renew = update(presence).filter_by(process=process).values(until=until)
        stored = {Present(*row) for row in await self._run(renew.returning(*_row[Present._fields]))}
        if gone := [one[:2] for one in stored.difference(people)]:
            await self._drop(
                _row.process == process, tuple_(_row.guild_id, _row.player_id).in_(gone)
            )
        if come := set(people) - stored:
            rows = [one._asdict() | {"process": process, "until": until} for one in come]
            await self._run(insert(presence), rows)
            self._announce(*(topic for one in come for topic in one.topics))

    async def drop_expired(self, now: int) -> None:
        await self._drop(_row.until <= now)

    async def drop(self, player_id: int) -> None:
        await self._drop(_row.player_id == player_id)

    async def _drop(self, *conditions: ColumnElement[bool]) -> None:
        gone = delete(presence).where(*conditions).returning(*_row[Present._fields])
        for row in await self._run(gone):
            self._announce(*Present(*row).topics)

    async def listed(self, guild_id: int, now: int) -> list[Player]:
        return await self._people(_row.guild_id == guild_id, _row.listed, _row.until > now)

    async def in_activity(self, activity: str, now: int) -> list[Player]:
        return await self._people(_row.activity == activity, _row.until > now)

    async def _people(self, *conditions: ColumnElement[bool]) -> list[Player]:
        query = select(_row.player_id, func.max(_row.name)).group_by(_row.player_id)
        return [Player(*row) for row in await self._run(query.where(*conditions))]

    async def lock(self, key: int) -> None:
        if self._connection.dialect.name == "postgresql":  # SQLite has one writer
            await self._run(select(func.pg_advisory_xact_lock(key)))

    async def matches(self, guild_id: int, status: str, limit: int) -> list[int]:
        query = select(games.c.id).filter_by(guild_id=guild_id, status=status).where(LIVE_MATCH)
        query = query.where(exists().where(displays.c.game_id == games.c.id))
        query = query.order_by(games.c.created_at.desc()).limit(limit)
        return await self._values(query)

    async def races(self, guild_id: int) -> list[int]:
        query = select(contests.c.id).filter_by(guild_id=guild_id)
        return sorted(await self._values(query.where(contests.c.live_in.is_not(None))))
