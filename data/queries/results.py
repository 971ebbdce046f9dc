"""Tallies, head-to-head records and daily standings."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    case,
    delete,
    exists,
    func,
    literal,
    select,
    tuple_,
    update,
)

from data.queries.base import Queries
from data.tables import known_deals, members, rivalries, standings, tallies
from solitaire.service.dailies.calendar import ONE_DAY
from solitaire.service.dailies.model import Attempt
from solitaire.service.players.model import Player
from solitaire.service.results.model import (
    ALL_DAILIES,
    DailyWin,
    Rivalry,
    Standing,
    Tally,
    Turnout,
    periods,
)

_EFFORT = ("hints", "undos", "moves")
_AMOUNTS = ("unaided", "won", *_EFFORT)


class ResultQueries(Queries):
    async def meet(self, player_id: int, key: str) -> bool:
        row = {"player_id": player_id, **Tally(key, 0, 0, 0, 0, None)._asdict()}
        return await self._add_if_new(tallies, row)

    async def knows_deal(self, player_id: int, key: str, deal: str) -> bool:
        query = select(known_deals).filter_by(player_id=player_id, key=key, deal=deal)
        return (await self._run(query)).first() is not None

    async def learn_deal(self, player_id: int, key: str, deal: str) -> bool:
        row = {"player_id": player_id, "key": key, "deal": deal}
        return await self._add_if_new(known_deals, row)

    async def add_tally(self, player_id: int, tally: Tally) -> None:
        home = tallies.c.best_home
        changes = {
            "played": tallies.c.played + tally.played,
            "won": tallies.c.won + tally.won,
            "drawn": tallies.c.drawn + tally.drawn,
            "best_home": case((home > tally.best_home, home), else_=tally.best_home),
        }
        for name, new in (("best_moves", tally.best_moves), ("best_seconds", tally.best_seconds)):
            if new is not None:
                changes[name] = case((tallies.c[name] < new, tallies.c[name]), else_=new)
        await self._upsert(tallies, {"player_id": player_id, **tally._asdict()}, changes)

    async def take_from_tally(self, player_id: int, tally: Tally) -> None:
        less = {name: tallies.c[name] - getattr(tally, name) for name in ("played", "won", "drawn")}
        query = update(tallies).filter_by(player_id=player_id, key=tally.key)
        await self._run(query.values(**less, best_home=tally.best_home))

    async def tallies(self, player_id: int) -> list[Tally]:
        query = select(*tallies.c[Tally._fields]).where(tallies.c.player_id == player_id)
        return [Tally(*row) for row in await self._run(query.order_by(tallies.c.key))]

    async def enrol(self, guild_id: int, player: Player) -> None:
        row = {"guild_id": guild_id, "player_id": player.id, "name": player.name, "present": True}
        await self._upsert(members, row)

    async def set_present(
        self, guild_id: int, player_ids: Collection[int], present: bool
    ) -> list[int]:
        query = update(members).filter_by(guild_id=guild_id, present=not present)
        query = query.where(members.c.player_id.in_(player_ids)).values(present=present)
        return list((await self._run(query.returning(members.c.player_id))).scalars())

    async def remove_results(self, guild_id: int, player_id: int) -> None:
        own = {"guild_id": guild_id, "player_id": player_id}
        rivals = select(rivalries.c.opponent_id).filter_by(**own).correlate(None)
        theirs = delete(rivalries).filter_by(guild_id=guild_id, opponent_id=player_id)
        await self._run(theirs.where(rivalries.c.player_id.in_(rivals)))
        await self._run(delete(rivalries).filter_by(**own))
        # Not deleted, or opening today's daily again would enter its win again.
        await self._run(update(standings).filter_by(**own).values(dict.fromkeys(_AMOUNTS, 0)))

    async def add_rivalry(self, guild_id: int, player_id: int, rivalry: Rivalry) -> None:
        key = {"guild_id": guild_id, "player_id": player_id, "opponent_id": rivalry.opponent_id}
        amounts = {"won": rivalry.won, "lost": rivalry.lost, "drawn": rivalry.drawn}
        await self._add_up(rivalries, key, amounts)

    async def take_from_rivalry(self, guild_id: int, player_id: int, rivalry: Rivalry) -> None:
        key = {"guild_id": guild_id, "player_id": player_id, "opponent_id": rivalry.opponent_id}
        row = rivalries.c
        less = {name: row[name] - getattr(rivalry, name) for name in ("won", "lost", "drawn")}
        await self._run(update(rivalries).filter_by(**key).values(less))
        emptied = delete(rivalries).where(row.won + row.lost + row.drawn == 0)
        await self._run(emptied.filter_by(**key))

    async def rivalries(self, player_id: int, limit: int, known_in: int | None) -> list[Rivalry]:
        row = rivalries.c
        name = _name(row.guild_id, row.opponent_id)
        wanted = [row.player_id == player_id]
        if known_in is not None:
            here = literal(known_in, BigInteger)
            name = _name(here, row.opponent_id)
            wanted.append((row.guild_id == here) | _is_present(here, row.opponent_id))
        query = (
            select(row.opponent_id, func.max(name), *map(func.sum, row["won", "lost", "drawn"]))
            .where(*wanted)
            .group_by(row.opponent_id)
            .order_by(func.sum(row.won + row.lost + row.drawn).desc(), row.opponent_id)
            .limit(limit)
        )
        return [Rivalry(*found) for found in await self._run(query)]

    async def enter(self, guild_id: int, key: str, period: str, player_id: int) -> bool:
        row = {"guild_id": guild_id, "key": key, "period": period, "player_id": player_id}
        return await self._add_if_new(standings, row | dict.fromkeys(_AMOUNTS, 0))

    async def entered_in(self, key: str, period: str, player_id: int) -> list[int]:
        query = select(standings.c.guild_id).filter_by(key=key, period=period, player_id=player_id)
        return await self._values(query.order_by(standings.c.guild_id))

    async def add_standing(self, guild_id: int, key: str, period: str, add: Standing) -> None:
        row = {"guild_id": guild_id, "key": key, "period": period, "player_id": add.player_id}
        await self._add_up(standings, row, {name: getattr(add, name) for name in _AMOUNTS})

    async def daily_wins(self, guild_id: int, player_id: int, limit: int) -> list[DailyWin]:
        row = standings.c
        query = select(standings).filter_by(guild_id=guild_id, player_id=player_id)
        query = query.where(row.key != ALL_DAILIES, row.period.startswith("day "), row.won > 0)
        return [
            DailyWin(one.key, date.fromisoformat(one.period.removeprefix("day ")), one.moves)
            for one in await self._run(query.order_by(row.period.desc(), row.key).limit(limit))
        ]

    async def drop_daily_win(self, guild_id: int, player_id: int, key: str, day: date) -> bool:
        own, row = {"guild_id": guild_id, "player_id": player_id}, standings.c
        query = select(standings).filter_by(**own, key=key, period=periods(day)["today"])
        win = (await self._run(query.with_for_update())).first()
        if win is None or not win.won:
            return False
        # The rows stay, or opening the daily again would enter its win again.
        sums = update(standings).filter_by(**own).where(row.key.in_([ALL_DAILIES, key]))
        sums = sums.where(row.period.in_(periods(day).values()))
        await self._run(sums.values({name: row[name] - getattr(win, name) for name in _AMOUNTS}))
        return True

    async def standings(
        self, guild_id: int, key: str, period: str, limit: int, player_id: int | None = None
    ) -> list[Standing]:
        row = standings.c
        query = select(row.player_id, _name(row.guild_id, row.player_id), *row[_AMOUNTS])
        query = query.where(_is_listed(guild_id, key, period), row.won > 0).limit(limit)
        query = query.order_by(row.unaided.desc(), row.won.desc(), *row[_EFFORT], row.player_id)
        if player_id is not None:
            query = query.where(row.player_id == player_id)
        return [Standing(*found) for found in await self._run(query)]

    async def turnout(self, guild_id: int, key: str, period: str) -> Turnout:
        query = select(func.count(), func.count().filter(standings.c.won > 0))
        query = query.where(_is_listed(guild_id, key, period))
        return Turnout(*(await self._run(query)).one())

    async def ahead_of(self, guild_id: int, key: str, period: str, attempt: Attempt) -> int:
        row = standings.c
        query = select(func.count()).where(_is_listed(guild_id, key, period), row.won > 0)
        query = query.where(tuple_(1 - row.unaided, *row[_EFFORT]) < attempt.effort)
        return (await self._run(query)).scalar_one()

    async def days_won(self, guild_id: int, last: date, limit: int) -> list[date]:
        days = {periods(day)["today"]: day for day in (last - n * ONE_DAY for n in range(limit))}
        row = standings.c
        query = select(row.period).distinct().where(row.guild_id == guild_id, row.won > 0)
        query = query.where(row.key == ALL_DAILIES, row.period.in_(days))
        return [days[period] for period in await self._values(query)]


def _is_listed(guild_id: int, key: str, period: str) -> ColumnElement[bool]:
    row = standings.c
    is_of_table = (row.guild_id == guild_id) & (row.key == key) & (row.period == period)
    return is_of_table & _is_present(row.guild_id, row.player_id)


def _name(guild_id: ColumnElement[int], player_id: ColumnElement[int]) -> ColumnElement[str]:
    name = select(members.c.name).where(
        members.c.guild_id == guild_id, members.c.player_id == player_id
    )
    return func.coalesce(name.scalar_subquery(), "")


def _is_present(guild_id: ColumnElement[int], player_id: ColumnElement[int]) -> ColumnElement[bool]:
    row = members.c
    return exists().where(row.guild_id == guild_id, row.player_id == player_id, row.present)
