"""Daily deals and the attempts at them."""

from datetime import date

from sqlalchemy import Integer, cast, delete, func, or_, select, tuple_, update

from data.queries.base import Queries
from data.tables import attempts, dailies, streak_reminders, visits
from solitaire.rules.moves import format_line, parse_line
from solitaire.rules.snapshot import pack_deal, unpack_deal
from solitaire.service.dailies.lines import Trail
from solitaire.service.dailies.model import Attempt, DailyDeal
from solitaire.service.errors import ConflictError
from solitaire.service.players.model import DELETED

_ATTEMPTS = select(*attempts.c[Attempt._fields])


class DailyQueries(Queries):
    async def get(self, key: str, day: date) -> DailyDeal | None:
        row = (await self._run(select(dailies).filter_by(key=key, day=day))).first()
        if row is None:
            return None
        return DailyDeal(day, unpack_deal(row.deal), parse_line(row.proof), row.grade, row.score)

    async def add(self, daily: DailyDeal) -> None:
        packed = {"deal": pack_deal(daily.deal), "proof": format_line(daily.proof)}
        await self._add_if_new(
            dailies, {"key": daily.deal.variant.key, **daily._asdict(), **packed}
        )

    async def attempt(self, player_id: int, key: str, day: date) -> Attempt | None:
        query = _ATTEMPTS.filter_by(player_id=player_id, key=key, day=day).with_for_update()
        row = (await self._run(query)).first()
        return Attempt(*row) if row else None

    async def add_attempt(self, player_id: int, attempt: Attempt) -> None:
        if not await self._add_if_new(attempts, {"player_id": player_id, **attempt._asdict()}):
            raise ConflictError

    async def save_attempt(self, player_id: int, attempt: Attempt) -> None:
        query = update(attempts).filter_by(player_id=player_id, key=attempt.key, day=attempt.day)
        await self._run(query.values(attempt._asdict()))

    async def ahead_of(self, attempt: Attempt) -> tuple[int, int]:
        row = attempts.c
        effort = tuple_(cast(row.assisted, Integer), row.hints, row.undos, row.moves)
        is_better = row.won & (effort < attempt.effort)
        query = select(func.count().filter(is_better), func.count()).where(
            row.key == attempt.key, row.day == attempt.day
        )
        ahead, in_all = (await self._run(query)).one()
        return ahead, in_all

    async def was_walked(self, trail: Trail, game_id: int) -> bool:
        row, probe = visits.c, visits.alias().c
        # The index finds the few attempts worth counting, so the others cost nothing.
        there_first = select(probe.game_id).where(
            or_(
                *((probe.mark == mark) & (probe.at < trail.reached[mark]) for mark in trail.probes)
            ),
            probe.game_id != game_id,
        )
        query = (
            select(row.game_id)
            .where(row.mark.in_(trail.reached), row.game_id.in_(there_first))
            .group_by(row.game_id)
            .having(func.count(row.mark.distinct()) >= trail.needed)
        )
        if trail.is_obvious:
            query = query.having(func.count().filter(row.helped) > 0)
        return (await self._run(query.limit(1))).first() is not None

    async def drop_visits(self, before: int) -> None:
        await self._run(delete(visits).where(visits.c.at < before))

    async def drop_stand_ins(self, before: date) -> None:
        await self._run(
            delete(attempts).where(attempts.c.player_id < DELETED, attempts.c.day < before)
        )

    async def attempts(self, player_id: int) -> list[Attempt]:
        query = _ATTEMPTS.filter_by(player_id=player_id).order_by(attempts.c.day, attempts.c.key)
        return [Attempt(*row) for row in await self._run(query)]

    async def set_reminder(self, player_id: int, due_at: int | None) -> None:
        if due_at is None:
            await self._run(delete(streak_reminders).filter_by(player_id=player_id))
        else:
            await self._add_if_new(streak_reminders, {"player_id": player_id, "due_at": due_at})

    async def reminders_due(self, now: int, limit: int) -> list[int]:
        row = streak_reminders.c
        query = select(row.player_id).where(row.due_at <= now).order_by(row.due_at).limit(limit)
        return await self._values(query)

    async def move_reminder(self, player_id: int, due_by: int, to: int) -> bool:
        row = streak_reminders.c
        query = update(streak_reminders).where(row.player_id == player_id, row.due_at <= due_by)
        return (await self._run(query.values(due_at=to))).rowcount > 0
