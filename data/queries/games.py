"""Games and their logs."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import bindparam, insert, select, union, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from data import codec
from data.queries.base import Queries, in_shards
from data.tables import events, games, players
from solitaire.service.errors import ConflictError, RepeatError
from solitaire.service.games.model import Event, Game, Place, Status
from solitaire.service.rows import Shards

# A move runs these, so they are built once.
_GAMES = select(
    games,
    *(
        select(players.c.preferences)
        .where(players.c.player_id == games.c[f"player{seat}"])
        .scalar_subquery()
        .label(f"preferences{seat}")
        for seat in (0, 1)
    ),
)
_GET = _GAMES.where(games.c.id == bindparam("game"))
_SAVE = update(games).where(games.c.id == bindparam("game"), games.c.revision == bindparam("was"))
_SET = update(games).where(games.c.id == bindparam("game"))
_APPEND = insert(events)
_EVENT = select(*events.c[Event._fields]).where(
    events.c.game_id == bindparam("game"), events.c.version == bindparam("number")
)
_OF_PLAYER = [
    _GAMES.where(seat == bindparam("player"), games.c.status == bindparam("state"))
    .order_by(games.c.updated_at.desc())
    .limit(bindparam("most"))
    for seat in (games.c.player0, games.c.player1)
]


class GameQueries(Queries):
    def __init__(self, connection: AsyncConnection) -> None:
        super().__init__(connection)
        self.saved: dict[int, int] = {}  # versions by game, to be announced after the commit

    async def get(self, game_id: int) -> Game | None:
        row = (await self._run(_GET, {"game": game_id})).first()
        return codec.game_of(row) if row else None

    async def add(self, game: Game, events: Sequence[Event]) -> None:
        if not await self._add_if_new(games, codec.game_row(game)):
            raise RepeatError
        await self._append(game, events)

    async def save(self, game: Game, events: Sequence[Event]) -> None:
        values = codec.changing_columns(game) | {"revision": game.revision + 1}
        if not (await self._run(_SAVE, {"game": game.id, "was": game.revision, **values})).rowcount:
            raise ConflictError
        try:
            await self._append(game, events)
        except IntegrityError:
            raise RepeatError from None
        self.saved[game.id] = game.version

    async def _append(self, game: Game, log: Sequence[Event]) -> None:
        if log:
            await self._run(_APPEND, [codec.event_row(game.id, event) for event in log])

    async def set_place(self, game_id: int, place: Place) -> None:
        await self._run(_SET, {"game": game_id, **place._asdict()})

    async def postpone(self, game_id: int, wake_at: int) -> None:
        await self._run(_SET, {"game": game_id, "wake_at": wake_at})

    async def event(self, game_id: int, version: int) -> Event:
        return codec.event_of((await self._run(_EVENT, {"game": game_id, "number": version})).one())

    async def log(self, game_id: int, *, positions: bool = False) -> list[Event]:
        names = tuple(name for name in Event._fields if positions or name != "position")
        query = select(*events.c[names]).where(events.c.game_id == game_id)
        rows = (await self._run(query.order_by(events.c.version))).all()
        # A log can hold 20,000 events.
        return await asyncio.to_thread(lambda: [codec.event_of(row) for row in rows])

    async def of_player(self, player_id: int, status: Status, limit: int) -> list[Game]:
        values = {"player": player_id, "state": status, "most": limit}
        rows = [row for query in _OF_PLAYER for row in await self._run(query, values)]
        rows.sort(key=lambda row: (row.updated_at, row.id), reverse=True)
        return [codec.game_of(row) for row in rows[:limit]]

    async def ids_of_player(self, player_id: int) -> list[int]:
        seats = (games.c.player0, games.c.player1)
        query = union(*(select(games.c.id).where(seat == player_id) for seat in seats))
        return sorted((await self._run(query)).scalars())

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]:
        query = select(games.c.id).where(
            games.c.wake_at <= now, in_shards(games.c.guild_id, shards)
        )
        return list((await self._run(query.order_by(games.c.wake_at).limit(limit))).scalars())

    async def waiting_matches(self, shards: Shards) -> list[int]:
        query = select(games.c.id).where(
            games.c.wake_at.is_not(None),
            games.c.kind == "match",
            in_shards(games.c.guild_id, shards),
        )
        return list((await self._run(query)).scalars())
