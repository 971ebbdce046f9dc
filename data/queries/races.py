"""Races and their entries."""

from sqlalchemy import Select, bindparam, case, delete, exists, func, insert, select, update

from data import codec
from data.queries.base import Queries, in_shards
from data.queries.posts import PostQueries
from data.tables import contests, entries, finishes, players, posts
from solitaire.service import topics
from solitaire.service.addresses import Address, Shards
from solitaire.service.players.model import NO_PERSONS
from solitaire.service.posts.model import Post
from solitaire.service.races.model import RACE_CARD, START_CALL, Race, card_of

_row = contests.c
# One statement, so that the race and its entries are of one moment.
_GET = (
    select(contests, *entries.c["player_id", "name", "game_id", "seat", "place"])
    .add_columns(entries.c.details.label("entry"), players.c.preferences, posts.c.message_id)
    .outerjoin_from(contests, entries, entries.c.contest_id == _row.id)
    .outerjoin(players, players.c.player_id == entries.c.player_id)
    .outerjoin(posts, (posts.c.kind == RACE_CARD) & (posts.c.owner == _row.id))
    .where(_row.id == bindparam("race"))
    .order_by(entries.c.number)
)


def _timers(shards: Shards) -> Select[int]:
    key = case((_row.channel_id.is_not(None), func.coalesce(_row.visited, _row.guild_id)))
    return select(_row.id).where(in_shards(key, shards)).order_by(_row.wake_at)


class RaceQueries(Queries):
    async def get(self, race_id: int, *, lock: bool = False) -> Race | None:
        if lock:
            await self._run(select(_row.id).where(_row.id == race_id).with_for_update())
        rows = (await self._run(_GET, {"race": race_id})).all()
        return codec.race_of(rows) if rows else None

    async def add(self, race: Race) -> bool:
        if is_new := await self._add_if_new(contests, codec.race_row(race)):
            await self._add_entries(race)
            if race.address and race.has_card:
                card = Post(card_of(race.id), race.address)
                await PostQueries(self._connection).add(card, race.created_at)
        return is_new

    async def save(self, race: Race, now: int) -> None:
        await self._run(update(contests).filter_by(id=race.id).values(codec.race_row(race)))
        await PostQueries(self._connection).redraw(RACE_CARD, [race.id], now)
        await self._run(delete(entries).where(entries.c.contest_id == race.id))
        await self._add_entries(race)

    async def _add_entries(self, race: Race) -> None:
        people = topics.of_people(entry.player for entry in race.entries)
        self._announce(topics.race(race.id), *people)
        if race.channel_id is not None:
            self._announce(topics.server(race.guild_id))
        if race.entries:
            await self._run(insert(entries), codec.entry_rows(race))

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]:
        return await self._values(_timers(shards).where(_row.wake_at <= now).limit(limit))

    async def live(self, shards: Shards) -> list[int]:
        return await self._values(_timers(shards).where(_row.wake_at.is_not(None)))

    async def live_in(self, channel_id: int) -> int | None:
        return (await self._run(select(_row.id).filter_by(live_in=channel_id))).scalar()

    async def live_of(self, player_id: int) -> list[int]:
        entered = select(entries.c.contest_id).where(entries.c.player_id == player_id)
        query = select(_row.id).where(_row.id.in_(entered), _row.wake_at.is_not(None))
        return await self._values(query.order_by(_row.id))

    async def drop_own(self, player_id: int) -> list[Address]:
        others = entries.alias()
        shared = exists().where(
            others.c.contest_id == entries.c.contest_id,
            others.c.player_id.not_in(NO_PERSONS),
            others.c.player_id != player_id,
        )
        own = select(entries.c.contest_id).where(entries.c.player_id == player_id, ~shared)
        own = own.correlate(None)
        gone = delete(contests).where(_row.id.in_(own))
        places = (await self._run(gone.returning(*_row["id", "guild_id", "channel_id"]))).all()
        self._announce(*(topics.server(place.guild_id) for place in places if place.channel_id))
        await self._run(
            delete(finishes).filter_by(pool="race").where(finishes.c.result_id.in_(own))
        )
        await self._run(delete(entries).where(entries.c.contest_id.in_(own)))
        race_ids, posted = [place.id for place in places], PostQueries(self._connection)
        await posted.drop(START_CALL, race_ids)
        return await posted.drop(RACE_CARD, race_ids)
