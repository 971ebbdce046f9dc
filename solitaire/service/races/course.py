"""A race from its countdown to its result. The race's timer brings each step about."""

import hashlib
import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from copy import deepcopy
from dataclasses import dataclass

from solitaire.rules.deals import secret_deal
from solitaire.rules.variants import SIMULTANEOUS
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import steps
from solitaire.service.games.change import save
from solitaire.service.games.model import Change, Details, Game, Seat, Source
from solitaire.service.instants import Instant
from solitaire.service.players.model import RACERS
from solitaire.service.ports import Tables
from solitaire.service.races.clock import GRACE, RaceClock, Run
from solitaire.service.races.kind import InRace
from solitaire.service.races.model import Entry, Race
from solitaire.service.races.ratings import count_race
from solitaire.service.races.same_deal import Racer
from solitaire.service.races.simultaneous import Simultaneous
from solitaire.solver.players.racer import PACES

COUNTDOWN = 10  # seconds, to open one's board or the table
COUNTDOWN_AT_THE_TABLE = 4


@dataclass
class Held:
    """A race and its games, which nobody else can change until this is saved."""

    tables: Tables
    race: Race
    changes: list[Change]  # each is stored only once it is given an effect
    instant: Instant

    @property
    def now(self) -> int:
        return int(self.instant.wall)


async def stored_race(tables: Tables, race_id: int, *, lock: bool = False) -> Race:
    if (race := await tables.races.get(race_id, lock=lock)) is None:
        raise RefusedError(Refusal.NO_SUCH_RACE)
    return race


@asynccontextmanager
async def changing(service: Service, race_id: int) -> AsyncIterator[Held]:
    """The one way to write a race."""
    async with service.store.write() as tables, holding(tables, race_id, service.instant()) as held:
        yield held


@asynccontextmanager
async def holding(tables: Tables, race_id: int, instant: Instant) -> AsyncIterator[Held]:
    """The same, as part of a larger transaction."""
    # Games are locked before their race, as in the commit that ends one.
    await tables.games.lock((await stored_race(tables, race_id)).game_ids)
    race = await stored_race(tables, race_id, lock=True)
    games, was_over = await tables.games.several(race.game_ids), race.status == "over"
    held = Held(
        tables, race, [Change(game, int(instant.wall), effect="none") for game in games], instant
    )
    yield held
    for change in held.changes:
        if change.events:
            change.effect = "news"
        if change.effect != "none":
            await save(tables, change)
    catch_up(race, games)
    race.revision += 1
    race.wake_at = _falls_due_at(held)
    await tables.races.save(race, held.now)
    if race.particulars.source and race.status == "over" and not was_over:
        await tables.games.set_timer(*race.particulars.source, held.now)


def catch_up(race: Race, games: Sequence[Game]) -> None:
    """The entry of a game that was deleted keeps its last run."""
    runs = {game.id: InRace.of(game).runs for game in games}
    for entry in race.entries:
        if entry.game_id in runs:
            entry.run = runs[entry.game_id][entry.seat]


async def count_down(held: Held, seconds: int = COUNTDOWN) -> None:
    """The games exist from now on, with their cards still face down."""
    race, now = held.race, held.now
    starts_at = now + (COUNTDOWN_AT_THE_TABLE if race.channel_id is None else seconds)
    clock = RaceClock(starts_at, starts_at + race.terms.minutes * 60, now)
    race.status, race.particulars.clock = "countdown", clock
    kind: type[InRace]
    if race.terms.is_simultaneous:
        kind, deal = Simultaneous, secret_deal(SIMULTANEOUS[len(race.entries)])
        tables = [race.entries]
    else:
        assert race.deal is not None
        kind, deal, tables = Racer, race.deal, [[entry] for entry in race.people]
    race.deal = None
    for number, entries in enumerate(tables):
        game_id = int.from_bytes(hashlib.sha256(f"race {race.id} {number}".encode()).digest()[:8])
        for seat, entry in enumerate(entries):
            entry.game_id, entry.seat = game_id >> 1, seat
        part = kind(race_id=race.id, race_clock=clock, runs=[*map(_first_run, entries)])
        seats = [Seat(entry.player, touched_at=held.instant.wall) for entry in entries]
        game = Game.undealt(game_id >> 1, part, race.guild_id, seats, deal, now)
        game.status, game.shard_key = "countdown", race.shard_key
        game.details = Details(private=True, source=Source("race", race.id))
        await held.tables.games.add(Change(game, now))


def _first_run(entry: Entry) -> Run:
    if speed := RACERS.get(entry.player.id):
        return Run("computer", next_move=round(1000 * PACES[speed]))
    return Run()


async def wake(service: Service, race_id: int) -> None:
    """Apply what has fallen due, if anything has."""
    async with changing(service, race_id) as held:
        race = held.race
        clock = race.particulars.clock
        if race.status == "open" and held.now >= race.particulars.expires_at:
            race.status, race.deal = "expired", None
        elif race.status == "countdown" and clock and held.now >= clock.starts_at:
            _start(held)
        elif race.status == "running" and clock and _is_done(held, clock):
            await _finish(held, clock)


def _start(held: Held) -> None:
    """In one commit, so that nobody sees a card before the others can."""
    race, seconds = held.race, held.race.terms.minutes * 60
    race.status = "running"
    start = held.instant.wall
    race.particulars.clock = RaceClock(start, math.ceil(start) + seconds, held.now)
    pass_on_the_clock(held)
    for change in held.changes:
        kind = InRace.of(change.game)
        steps.deal_out(change, change.game.deal)
        for seat, player in enumerate(change.game.players):
            has_gone = player.kind == "deleted" or kind.runs[seat].end  # in the countdown
            if has_gone and change.game.status == "running":
                kind.resign(change, seat)
            kind.acted(change, seat, held.instant, None)


def pass_on_the_clock(held: Held) -> None:
    clock = held.race.particulars.clock
    assert clock is not None
    clock.set_at = held.instant
    for change in held.changes:
        InRace.of(change.game).race_clock, change.effect = deepcopy(clock), "news"


def _is_done(held: Held, clock: RaceClock) -> bool:
    for change in held.changes:
        if change.game.status == "running":
            InRace.of(change.game).end_if_decided(change)
    return held.now >= clock.ends_at or not _awaits_anyone(held)


def _awaits_anyone(held: Held) -> bool:
    games = (change.game for change in held.changes)
    return any(InRace.of(game).awaited(game, held.instant.wall) for game in games)


async def _finish(held: Held, clock: RaceClock) -> None:
    race, games = held.race, [change.game for change in held.changes]
    for change in held.changes:
        if (game := change.game).status == "running":
            steps.end_game(change, "timeout", InRace.of(game).leading_seat(game))
    race.status, race.particulars.ended = "over", clock.offset(held.instant)
    race.particulars.end = "timeout" if held.now >= clock.ends_at else None
    outcome = games[0].details.outcome if games and race.terms.is_simultaneous else None
    if outcome and outcome.end != "timeout":
        race.particulars.end = outcome.end
    catch_up(race, games)
    await count_race(held.tables, race)
    finishers = sum(entry.place is not None for entry in race.entries)
    for change in held.changes:
        game, change.effect = change.game, "news"
        InRace.of(game).finishers = finishers
        for entry in race.entries:
            if entry.game_id == game.id:
                game.seats[entry.seat] = game.seats[entry.seat]._replace(place=entry.place)


def _falls_due_at(held: Held) -> int | None:
    race, clock = held.race, held.race.particulars.clock
    if race.status == "open":
        return race.particulars.expires_at
    if clock is None or race.status not in ("countdown", "running"):
        return None
    if race.status == "countdown":
        return math.ceil(clock.starts_at)
    if not _awaits_anyone(held):
        return held.now
    grace_left = GRACE - clock.raced(clock.offset_at(held.instant.wall))
    if grace_left <= 0:
        return clock.ends_at
    return min(clock.ends_at, math.ceil(held.instant.wall + grace_left))
