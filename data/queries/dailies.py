"""Daily deals and the attempts at them."""

from datetime import date

from sqlalchemy import delete, select, update

from data.queries.base import Queries
from data.tables import attempts, dailies
from solitaire.rules.moves import format_line, parse_line
from solitaire.rules.snapshot import pack_deal, unpack_deal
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

    async def drop_stand_ins(self, before: date) -> None:
        await self._run(
            delete(attempts).where(attempts.c.player_id < DELETED, attempts.c.day < before)
        )

    async def attempts(self, player_id: int) -> list[Attempt]:
        query = _ATTEMPTS.filter_by(player_id=player_id).order_by(attempts.c.day, attempts.c.key)
        return [Attempt(*row) for row in await self._run(query)]
