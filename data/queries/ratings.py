"""Ratings, and the ledger of results."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Row, bindparam, delete, func, insert, select, update

from data.queries.base import Queries
from data.tables import finishes, members, ratings
from solitaire.service.ratings.model import Finish, Pool, Rating, Result, Skill

_AT_ONCE = 500  # rows, so that a long list holds up nothing else on the event loop
_RATINGS = select(ratings, members.c.name).join(
    members,
    (members.c.player_id == ratings.c.player_id) & (members.c.guild_id == ratings.c.guild_id),
)
_row = finishes.c


class RatingQueries(Queries):
    async def get(self, guild_id: int, pool: Pool, player_id: int) -> Rating | None:
        query = _RATINGS.where(ratings.c.guild_id == guild_id, ratings.c.pool == pool)
        row = (await self._run(query.where(ratings.c.player_id == player_id))).first()
        return _rating_of(row) if row else None

    async def best(self, guild_id: int, pool: Pool, limit: int) -> list[Rating]:
        row = ratings.c
        query = _RATINGS.where(row.guild_id == guild_id, row.pool == pool, members.c.present)
        query = query.order_by(row.provisional, row.rating.desc(), row.player_id.desc())
        return [_rating_of(found) for found in await self._run(query.limit(limit))]

    async def save(self, guild_id: int, pool: Pool, rating: Rating) -> None:
        key = {"player_id": rating.player_id, "guild_id": guild_id, "pool": pool}
        if not rating.played:
            await self._run(delete(ratings).filter_by(**key))
            return
        record = {name: getattr(rating, name) for name in ("won", "lost", "drawn", "provisional")}
        await self._upsert(ratings, key | record | _skill_columns(rating.skill))

    async def set_skills(self, guild_id: int, pool: Pool, skills: Mapping[int, Skill]) -> None:
        query = update(ratings).filter_by(guild_id=guild_id, pool=pool, player_id=bindparam("who"))
        rows = [{"who": who, **_skill_columns(skill)} for who, skill in skills.items()]
        for start in range(0, len(rows), _AT_ONCE):
            await self._run(query, rows[start : start + _AT_ONCE])

    async def lock(self, guild_id: int, player_ids: Collection[int]) -> None:
        ids, query = sorted(player_ids), select(members.c.player_id).filter_by(guild_id=guild_id)
        for start in range(0, len(ids), _AT_ONCE):
            some = query.where(members.c.player_id.in_(ids[start : start + _AT_ONCE]))
            await self._run(some.order_by(members.c.player_id).with_for_update())

    async def remove(self, guild_id: int, player_id: int) -> None:
        own = {"guild_id": guild_id, "player_id": player_id}
        await self.lock(guild_id, [player_id])
        await self._run(delete(ratings).filter_by(**own))
        await self._run(update(finishes).filter_by(**own).values(detached=True))


class LedgerQueries(Queries):
    async def add(self, result: Result, found: Sequence[Finish], /, *, short: bool) -> None:
        if not found:
            return
        place = {"guild_id": result.guild_id, "pool": result.pool}
        last = (await self._run(select(func.max(_row.number)).filter_by(**place))).scalar()
        shared = {"result_id": result.id, "number": (last or 0) + 1, "at": result.at}
        rows = [{**place, **shared, "short": short, **_finish_columns(one)} for one in found]
        await self._run(insert(finishes), rows)

    async def drop(self, result: Result) -> None:
        await self._run(delete(finishes).filter_by(pool=result.pool, result_id=result.id))

    async def get(self, pool: Pool, result_id: int) -> tuple[Result, list[Finish]] | None:
        query = select(finishes).filter_by(pool=pool, result_id=result_id).order_by(_row.seat)
        rows = (await self._run(query)).all()
        return (_result_of(rows[0]), [*map(_finish_of, rows)]) if rows else None

    async def of_player(self, guild_id: int, player_id: int, limit: int) -> list[Result]:
        query = select(finishes).filter_by(guild_id=guild_id, player_id=player_id, detached=False)
        query = query.order_by(_row.at.desc(), _row.number.desc(), _row.pool).limit(limit)
        return [_result_of(row) for row in await self._run(query)]

    async def rated_after(self, result: Result) -> dict[int, list[Finish]]:
        own = select(func.max(_row.number)).filter_by(pool=result.pool, result_id=result.id)
        query = (
            select(finishes)
            .filter_by(guild_id=result.guild_id, pool=result.pool)
            .where(_row.number > own.correlate(None).scalar_subquery(), _row.mu.is_not(None))
            .order_by(_row.number, _row.result_id, _row.seat)
        )
        later: dict[int, list[Finish]] = {}
        found = await self._run(query)
        while rows := found.fetchmany(_AT_ONCE):
            for row in rows:
                later.setdefault(row.result_id, []).append(_finish_of(row))
            await asyncio.sleep(0)
        return later

    async def stamp(self, guild_id: int, pool: Pool) -> tuple[int, ...]:
        query = select(func.count(), func.count().filter(_row.detached), func.max(_row.number))
        # The newest may have been dropped and another added.
        query = query.add_columns(func.sum(_row.result_id % 1_000_003))
        query = query.where(_row.guild_id == guild_id, _row.pool == pool)
        return tuple((await self._run(query)).one())

    async def set_befores(self, pool: Pool, skills: Mapping[tuple[int, int], Skill]) -> None:
        query = update(finishes).filter_by(
            pool=pool, result_id=bindparam("result"), seat=bindparam("whose")
        )
        rows = [
            {"result": result_id, "whose": seat, "mu": mu, "sigma": sigma}
            for (result_id, seat), (mu, sigma) in skills.items()
        ]
        for start in range(0, len(rows), _AT_ONCE):
            await self._run(query, rows[start : start + _AT_ONCE])

    async def rivals(self, guild_id: int, pool: Pool, player_id: int) -> int:
        own = select(_row.result_id).where(_row.mu.is_not(None))
        own = own.filter_by(guild_id=guild_id, pool=pool, player_id=player_id, detached=False)
        query = select(func.count(_row.player_id.distinct())).where(
            _row.pool == pool,
            _row.result_id.in_(own.correlate(None)),
            _row.mu.is_not(None),
            _row.player_id != player_id,
        )
        return (await self._run(query)).scalar_one()

    async def met_in_short_game(
        self, guild_id: int, player_ids: Collection[int], after: int
    ) -> bool:
        query = (
            select(_row.result_id)
            .where(_row.player_id.in_(player_ids), _row.guild_id == guild_id, _row.at > after)
            .where(_row.short, _row.mu.is_not(None))
            .group_by(_row.pool, _row.result_id)
            .having(func.count() > 1)
        )
        return (await self._run(query.limit(1))).first() is not None

    async def best_home(self, pool: Pool, player_id: int) -> int:
        query = select(func.max(_row.home)).filter_by(pool=pool, player_id=player_id)
        return (await self._run(query)).scalar() or 0


def _skill_columns(skill: Skill) -> dict[str, Any]:
    return {**skill._asdict(), "rating": skill.rating}


def _rating_of(row: Row[Any]) -> Rating:
    skill = Skill(row.mu, row.sigma)
    return Rating(row.player_id, row.name, skill, row.won, row.lost, row.drawn, row.provisional)


def _finish_columns(finish: Finish) -> dict[str, Any]:
    columns = finish._asdict()
    mu, sigma = columns.pop("before") or (None, None)
    return {**columns, "mu": mu, "sigma": sigma}


def _finish_of(row: Row[Any]) -> Finish:
    before = None if row.mu is None else Skill(row.mu, row.sigma)
    return Finish(
        row.seat, row.player_id, row.place, row.home, row.won, row.drawn, before, row.detached
    )


def _result_of(row: Row[Any]) -> Result:
    return Result(row.pool, row.result_id, row.guild_id, row.at)
