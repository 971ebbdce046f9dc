"""The chat messages that show games."""

from collections.abc import Collection

from sqlalchemy import BigInteger, Update, bindparam, case, insert, select, update

from data.queries.base import Queries, in_shards
from data.tables import displays
from solitaire.service.addresses import Address, CaughtUp, Display, Shards

_row = displays.c
_OF_GAME = select(displays).where(_row.game_id == bindparam("game"))
_CATCH_UP = (
    update(displays)
    .where(_row.game_id == bindparam("game"))
    .values(
        shown=bindparam("revision"),
        failures=0,
        due_at=case(
            (_row.wanted > bindparam("revision"), _row.due_at),
            else_=bindparam("next_at", type_=BigInteger),
        ),
    )
)


def _change(display: Display) -> Update:
    return update(displays).filter_by(game_id=display.game_id, audience=display.audience)


class DisplayQueries(Queries):
    async def add(self, display: Display) -> None:
        row = display._asdict()
        address = row.pop("address")
        await self._run(insert(displays), row | address._asdict())

    async def of_game(self, game_id: int) -> Display | None:
        if (row := (await self._run(_OF_GAME, {"game": game_id})).first()) is None:
            return None
        fields = row._asdict()
        address = Address(*map(fields.pop, Address._fields))
        return Display(address=address, **fields)

    async def addresses(self, game_ids: Collection[int]) -> dict[int, Address]:
        query = select(_row.game_id, *_row[Address._fields]).where(_row.game_id.in_(game_ids))
        return {game_id: Address(*rest) for game_id, *rest in await self._run(query)}

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]:
        query = select(_row.game_id).where(_row.due_at <= now, in_shards(_row.guild_id, shards))
        return list((await self._run(query.order_by(_row.due_at).limit(limit))).scalars())

    async def move(self, display: Display, address: Address) -> None:
        await self._run(_change(display).values(address._asdict()))

    async def set_reminder(self, display: Display, message_id: int | None) -> None:
        await self._run(_change(display).values(reminder_id=message_id))

    async def catch_up(self, notes: Collection[CaughtUp]) -> None:
        # In the order of their ids, so that two of these can't deadlock.
        rows = [
            {"game": note.game_id, "revision": note.revision, "next_at": note.due_at}
            for note in sorted(notes)
        ]
        await self._run(_CATCH_UP, rows)

    async def put_off(self, display: Display, due_at: int) -> None:
        query = _change(display).where(_row.wanted == display.wanted)
        await self._run(query.values(due_at=due_at, failures=_row.failures + 1))

    async def outdate(self, game_id: int, now: int) -> None:
        await self._run(update(displays).filter_by(game_id=game_id).values(shown=-1, due_at=now))

    async def make_all_due(self, shards: Shards, now: int) -> None:
        query = update(displays).where(_row.due_at > now, in_shards(_row.guild_id, shards))
        await self._run(query.values(due_at=now))
