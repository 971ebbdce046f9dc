"""Games, with their seats and logs."""

import asyncio
from itertools import groupby

from sqlalchemy import bindparam, insert, select, union, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from data import codec
from data.queries.base import Queries, in_shards
from data.tables import displays, events, games, players, seats
from solitaire.service.addresses import Shards
from solitaire.service.errors import ConflictError, RepeatError
from solitaire.service.games.model import Change, Event, Game, SeatStatus, Status
from solitaire.service.games.modes import TURNS

# A move runs these, so they are built once.
_GAMES = (
    select(
        games, *seats.c["player_id", "name", "acted", "place", "touched_at"], players.c.preferences
    )
    .add_columns(seats.c.status.label("seat_status"))
    .join_from(games, seats, seats.c.game_id == games.c.id)
    .outerjoin(players, players.c.player_id == seats.c.player_id)
)
_GET = _GAMES.where(games.c.id == bindparam("game")).order_by(seats.c.seat)
_SAVE = update(games).where(games.c.id == bindparam("game"), games.c.revision == bindparam("was"))
_APPEND = insert(events)
_SAVE_SEAT = update(seats).where(
    seats.c.game_id == bindparam("game"), seats.c.seat == bindparam("number")
)
_MARK_DUE = update(displays).where(displays.c.game_id == bindparam("game"))
_EVENT = select(*events.c[Event._fields]).where(
    events.c.game_id == bindparam("game"), events.c.version == bindparam("number")
)
_NEWEST_FIRST = (games.c.updated_at.desc(), games.c.id.desc())
_OF_PLAYER = _GAMES.where(
    games.c.id.in_(
        select(games.c.id)
        .join_from(seats, games, seats.c.game_id == games.c.id)
        .where(seats.c.player_id == bindparam("player"), games.c.status == bindparam("state"))
        .where(seats.c.status.in_(bindparam("seated", expanding=True)))
        .order_by(*_NEWEST_FIRST)
        .limit(bindparam("most"))
        .correlate(None)
    )
).order_by(*_NEWEST_FIRST, seats.c.seat)

# Lets the index of seats pass over a player's other games.
_SEATS_IN: dict[Status, tuple[SeatStatus, ...]] = {
    "invited": ("waiting",),
    "running": ("playing",),
    "over": ("finished", "resigned"),
}


class GameQueries(Queries):
    def __init__(self, connection: AsyncConnection) -> None:
        super().__init__(connection)
        self.saved: dict[int, int] = {}  # versions by game, to be announced after the commit
        self.as_saved: dict[int, Game] = {}

    async def get(self, game_id: int) -> Game | None:
        rows = (await self._run(_GET, {"game": game_id})).all()
        return codec.game_of(rows) if rows else None

    async def add(self, change: Change) -> None:
        game = change.game
        if not await self._add_if_new(games, codec.game_row(game)):
            raise RepeatError
        rows = [
            {"game_id": game.id, "seat": number, **codec.seat_columns(seat)}
            for number, seat in enumerate(game.seats)
        ]
        await self._run(insert(seats), rows)
        await self._append(change)

    async def save(self, *changes: Change) -> None:
        rows = [
            {"game": one.game.id, "was": one.read_revision, **codec.changing_columns(one.game)}
            for one in changes
        ]
        if (await self._run(_SAVE, rows)).rowcount != len(changes):
            raise ConflictError
        try:
            await self._append(*changes)
        except IntegrityError:
            raise RepeatError from None
        if rows := [
            {"game": one.game.id, "number": number, **codec.seat_columns(seat)}
            for one in changes
            for number, seat in one.changed_seats.items()
        ]:
            await self._run(_SAVE_SEAT, rows)
        if rows := [
            {"game": one.game.id, "wanted": one.game.revision, "due_at": one.now}
            for one in changes
            if one.effect == "news"
        ]:
            await self._run(_MARK_DUE, rows)
        self.saved |= {one.game.id: one.game.version for one in changes}
        self.as_saved |= {one.game.id: one.game for one in changes}

    async def _append(self, *changes: Change) -> None:
        if rows := [codec.event_row(one.game.id, event) for one in changes for event in one.events]:
            await self._run(_APPEND, rows)

    async def postpone(self, game_id: int, wake_at: int) -> None:
        await self._run(update(games).where(games.c.id == game_id).values(wake_at=wake_at))

    async def event(self, game_id: int, version: int) -> Event:
        return codec.event_of((await self._run(_EVENT, {"game": game_id, "number": version})).one())

    async def has_command(self, command_id: str) -> bool:
        query = select(events.c.version).where(events.c.command_id == command_id)
        return (await self._run(query)).first() is not None

    async def log(self, game_id: int, *, positions: bool = False) -> list[Event]:
        names = tuple(name for name in Event._fields if positions or name != "position")
        query = select(*events.c[names]).where(events.c.game_id == game_id)
        rows = (await self._run(query.order_by(events.c.version))).all()
        # A log can hold 20,000 events.
        return await asyncio.to_thread(lambda: [codec.event_of(row) for row in rows])

    async def of_player(self, player_id: int, status: Status, limit: int) -> list[Game]:
        seat_statuses = _SEATS_IN.get(status, ("left",))
        values = {"player": player_id, "state": status, "seated": seat_statuses, "most": limit}
        rows = await self._run(_OF_PLAYER, values)
        return [codec.game_of(list(same)) for _, same in groupby(rows, lambda row: row.id)]

    async def ids_of_player(self, player_id: int) -> list[int]:
        query = select(seats.c.game_id).where(seats.c.player_id == player_id)
        return sorted((await self._run(query)).scalars())

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]:
        query = select(games.c.id).where(
            games.c.wake_at <= now, in_shards(games.c.guild_id, shards)
        )
        return list((await self._run(query.order_by(games.c.wake_at).limit(limit))).scalars())

    async def on_the_clock(self, shards: Shards) -> list[int]:
        matches = select(games.c.id).where(
            games.c.mode == TURNS.key, in_shards(games.c.guild_id, shards)
        )
        # A deadline that waits for its warning is not set yet.
        reminding = select(displays.c.game_id).where(displays.c.due_at.is_not(None))
        query = union(
            matches.where(games.c.wake_at.is_not(None)), matches.where(games.c.id.in_(reminding))
        )
        return list((await self._run(query)).scalars())
