"""Games, with their seats and logs."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import (
    Integer,
    Row,
    bindparam,
    case,
    func,
    insert,
    literal_column,
    select,
    union,
    update,
)
from sqlalchemy.exc import IntegrityError

from data import codec
from data.connection import Write
from data.queries.base import Queries, in_shards
from data.tables import (
    contests,
    displays,
    events,
    games,
    guests,
    players,
    seats,
    tournaments,
    visits,
)
from solitaire.service import topics
from solitaire.service.addresses import Shards
from solitaire.service.dailies.lines import MANY_HINTS
from solitaire.service.errors import ConflictError, RepeatError
from solitaire.service.games.model import Change, Event, Game, SeatStatus, Status
from solitaire.service.matches.arranged import Arranged
from solitaire.service.matches.kind import Match

# Each has an `id` and a `wake_at`.
_TIMED = {"game": games, "race": contests, "guest": guests, "tournament": tournaments}

# A move runs these, so they are built once.
_LONG = ("deal", "position", "recent", "details", "part")  # these come only with the first seat
GAMES = (
    select(*(column for column in games.c if column.key not in _LONG))
    .add_columns(
        *(case((seats.c.seat == literal_column("0"), games.c[one])).label(one) for one in _LONG)
    )
    .add_columns(
        *seats.c["player_id", "name", "acted", "place", "touched_at"], players.c.preferences
    )
    .add_columns(seats.c.status.label("seat_status"))
    .join_from(games, seats, seats.c.game_id == games.c.id)
    .outerjoin(players, players.c.player_id == seats.c.player_id)
    .order_by(games.c.id, seats.c.seat)
)
_GET = GAMES.where(games.c.id == bindparam("game"))
_SEVERAL = GAMES.where(games.c.id.in_(bindparam("ids", expanding=True)))
_SAVE = update(games).where(games.c.id == bindparam("game"), games.c.revision == bindparam("was"))
_APPEND = insert(events)
_VISIT = insert(visits)
_SAVE_SEAT = update(seats).where(
    seats.c.game_id == bindparam("game"), seats.c.seat == bindparam("number")
)
_MARK_DUE = update(displays).where(
    displays.c.game_id == bindparam("game"),
    displays.c.audience == func.coalesce(bindparam("whose", type_=Integer), displays.c.audience),
)
_EVENT = select(*events.c[Event._fields]).where(
    events.c.game_id == bindparam("game"), events.c.version == bindparam("number")
)
_NEWEST_FIRST = (games.c.updated_at.desc(), games.c.id.desc())
_OF_PLAYER = (
    GAMES.order_by(None)
    .where(
        games.c.id.in_(
            select(games.c.id)
            .join_from(seats, games, seats.c.game_id == games.c.id)
            .where(seats.c.player_id == bindparam("player"), games.c.status == bindparam("state"))
            .where(seats.c.status.in_(bindparam("seated", expanding=True)))
            .order_by(*_NEWEST_FIRST)
            .limit(bindparam("most"))
            .correlate(None)
        )
    )
    .order_by(*_NEWEST_FIRST, seats.c.seat)
)

# Lets the index of seats pass over a player's other games.
_SEATS_IN: dict[Status, tuple[SeatStatus, ...]] = {
    "invited": ("waiting",),
    "countdown": ("waiting",),
    "running": ("playing",),
    "over": ("finished", "resigned"),
}


class GameQueries(Queries):
    async def get(self, game_id: int) -> Game | None:
        rows = (await self._run(_GET, {"game": game_id})).all()
        return codec.game_of(rows) if rows else None

    async def several(self, game_ids: Collection[int]) -> list[Game]:
        return _games_of(await self._run(_SEVERAL, {"ids": list(game_ids)}))

    async def lock(self, game_ids: Collection[int]) -> None:
        # In the order of their ids, so that two of these can't deadlock.
        query = select(games.c.id).where(games.c.id.in_(game_ids)).order_by(games.c.id)
        await self._run(query.with_for_update())

    async def hold(self, change: Change) -> None:
        was = change.read_revision
        held = await self._run(_SAVE, {"game": change.game.id, "was": was, "revision": was})
        if not held.rowcount:
            raise ConflictError

    async def add(self, change: Change) -> None:
        game = change.game
        if not await self._add_if_new(games, codec.game_row(game)):
            raise RepeatError
        rows = [
            {"game_id": game.id, "seat": number, **codec.seat_columns(seat)}
            for number, seat in enumerate(game.seats)
        ]
        await self._run(insert(seats), rows)
        self._announce_to_lists(game)
        if change.events:
            await self._run(_APPEND, [codec.event_row(game.id, one) for one in change.events])

    async def save(self, change: Change) -> None:
        first, *others = writes_of([change])
        if not (await self._run(*first)).rowcount:
            raise ConflictError
        try:
            for write in others:
                await self._run(*write)
        except IntegrityError:
            raise RepeatError from None
        self.news[topics.game(change.game.id)] = change.game
        if change.is_milestone:
            self._announce_to_lists(change.game)

    def _announce_to_lists(self, game: Game) -> None:
        self._announce(*topics.of_people(game.players))
        if len(game.seats) > 1:
            self._announce(topics.server(game.guild_id))

    async def set_timer(self, owner: str, its_id: int, wake_at: int) -> None:
        table = _TIMED[owner]
        query = update(table).where(table.c.id == its_id, table.c.wake_at.is_not(None))
        await self._run(query.values(wake_at=wake_at))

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
        return _games_of(await self._run(_OF_PLAYER, values))

    async def ids_of_player(self, player_id: int) -> list[int]:
        query = select(seats.c.game_id).where(seats.c.player_id == player_id)
        return sorted(await self._values(query))

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]:
        query = select(games.c.id).where(
            games.c.wake_at <= now, in_shards(games.c.shard_key, shards)
        )
        return await self._values(query.order_by(games.c.wake_at).limit(limit))

    async def on_the_clock(self, shards: Shards) -> list[int]:
        matches = select(games.c.id).where(
            games.c.kind.in_([Match.key, Arranged.key]), in_shards(games.c.shard_key, shards)
        )
        # A deadline that waits for its warning is not set yet.
        reminding = select(displays.c.game_id).where(displays.c.due_at.is_not(None))
        query = union(
            matches.where(games.c.wake_at.is_not(None)), matches.where(games.c.id.in_(reminding))
        )
        return list((await self._run(query)).scalars())


def writes_of(changes: Sequence[Change]) -> list[Write]:
    """The first has a row for each game, and changes none that was written since it was read."""
    snapshots, log, visited, sitters, due = [], [], [], [], []
    for change in changes:
        game = change.game
        key = {"game": game.id}
        snapshots.append({**key, "was": change.read_revision, **codec.changing_columns(game)})
        log += [codec.event_row(game.id, event) for event in change.events]
        for version, mark in change.visits:
            visit = {"mark": mark, "game_id": game.id, "version": version, "at": change.now}
            visited.append(visit | {"helped": game.details.line.hints >= MANY_HINTS})
        for number, seat in change.changed_seats.items():
            sitters.append({**key, "number": number, **codec.seat_columns(seat)})
        for whose in change.audiences if change.effect == "news" else ():
            due.append({**key, "whose": whose, "wanted": game.revision, "due_at": change.now})
    writes = [Write(_SAVE, snapshots), Write(_APPEND, log), Write(_VISIT, visited)]
    writes += [Write(_SAVE_SEAT, sitters), Write(_MARK_DUE, due)]
    return [write for write in writes if write.rows]


def _games_of(rows: Iterable[Row[Any]]) -> list[Game]:
    return [codec.game_of(list(same)) for _, same in groupby(rows, lambda row: row.id)]
