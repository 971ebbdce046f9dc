"""The chat messages that show games."""

from collections.abc import Collection

from sqlalchemy import BigInteger, Update, and_, bindparam, case, func, or_, select, update

from data import codec
from data.queries.base import Queries, in_shards
from data.tables import displays
from solitaire.service.addresses import EVERYONE, Address, BoardId, CaughtUp, Display, Shards

_row = displays.c
_SHARD_KEY = func.coalesce(_row.visited, _row.guild_id)
_BOARD = (_row.game_id, case((_row.audience == EVERYONE, 0), else_=_row.audience))
_IS_BOARD = and_(
    _row.game_id == bindparam("game"),
    or_(_row.audience == EVERYONE, _row.audience == bindparam("seat")),
)
DISPLAYS = select(displays)
_GET = DISPLAYS.where(_IS_BOARD)
_CATCH_UP = (
    update(displays)
    .where(_IS_BOARD)
    .values(
        shown=bindparam("revision"),
        failures=0,
        due_at=case(
            (_row.wanted > bindparam("revision"), _row.due_at),
            else_=bindparam("next_at", type_=BigInteger),
        ),
    )
)


def _named(board: BoardId) -> dict[str, int]:
    return {"game": board.game_id, "seat": board.seat}


def _change(display: Display) -> Update:
    return update(displays).filter_by(game_id=display.game_id, audience=display.audience)


class DisplayQueries(Queries):
    async def add(self, display: Display) -> None:
        row = display._asdict()
        address = row.pop("address")
        await self._add_if_new(displays, row | address._asdict())

    async def get(self, board: BoardId) -> Display | None:
        row = (await self._run(_GET, _named(board))).first()
        return codec.display_of(row) if row else None

    async def addresses(self, game_ids: Collection[int]) -> dict[BoardId, Address]:
        query = select(*_BOARD, *_row[Address._fields]).where(_row.game_id.in_(game_ids))
        return {BoardId(*row[:2]): Address(*row[2:]) for row in await self._run(query)}

    async def due(self, shards: Shards, now: int, limit: int) -> list[BoardId]:
        query = select(*_BOARD).where(_row.due_at <= now, in_shards(_SHARD_KEY, shards))
        return [BoardId(*row) for row in await self._run(query.order_by(_row.due_at).limit(limit))]

    async def move(self, display: Display, address: Address) -> None:
        await self._run(_change(display).values(address._asdict()))

    async def set_reminder(self, display: Display, message_id: int | None) -> None:
        await self._run(_change(display).values(reminder_id=message_id))

    async def catch_up(self, notes: Collection[CaughtUp]) -> None:
        # In the order of their ids, so that two of these can't deadlock.
        rows = [
            {**_named(note.board), "revision": note.revision, "next_at": note.due_at}
            for note in sorted(notes)
        ]
        await self._run(_CATCH_UP, rows)

    async def put_off(self, display: Display, due_at: int) -> None:
        query = _change(display).where(_row.wanted == display.wanted)
        await self._run(query.values(due_at=due_at, failures=_row.failures + 1))

    async def outdate(self, game_id: int, now: int) -> None:
        await self._run(update(displays).filter_by(game_id=game_id).values(shown=-1, due_at=now))

    async def make_all_due(self, shards: Shards, now: int) -> None:
        query = update(displays).where(_row.due_at > now, in_shards(_SHARD_KEY, shards))
        await self._run(query.values(due_at=now))
