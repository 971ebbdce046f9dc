"""What reaches races from outside: downtime, a clock that was set back, a player's deletion."""

from collections.abc import Callable

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.instants import Instant
from solitaire.service.ports import Tables
from solitaire.service.races.course import COUNTDOWN, Held, changing, holding, pass_on_the_clock
from solitaire.service.races.entering import OPEN_FOR, withdraw
from solitaire.service.races.kind import InRace


async def credit(service: Service, shards: Shards, down_since: Callable[[int], int]) -> None:
    """Move deadlines by the time that was lost. Safe to do twice."""
    for race_id in await _live(service, shards):
        async with changing(service, race_id) as held:
            race, now = held.race, held.now
            particulars, clock = race.particulars, race.particulars.clock
            since = max(down_since(race.shard_key or 0), (clock or particulars).counted_from)
            if since >= now or race.wake_at is None:
                continue
            if clock is None:
                particulars.expires_at += now - since
                particulars.counted_from = now
                continue
            if race.status == "countdown":
                clock.starts_at = now + COUNTDOWN
            else:
                clock.pauses.append((clock.offset_at(since), clock.offset_at(now)))
            clock.ends_at, clock.counted_from = clock.ends_at + now - since, now
            pass_on_the_clock(held)


async def pull_in(service: Service, shards: Shards) -> None:
    """After the clock was set back, a race goes on where it was.

    If that was while the bot was down, it goes on from the last moment that it knows of.
    """
    for race_id in await _live(service, shards):
        async with changing(service, race_id) as held:
            particulars, clock, now = held.race.particulars, held.race.particulars.clock, held.now
            particulars.expires_at = min(particulars.expires_at, now + OPEN_FOR)
            particulars.counted_from = min(particulars.counted_from, now)
            if clock is None:
                continue
            moved = max([clock.counted_from, *(change.game.updated_at for change in held.changes)])
            if (step := max(moved - now, held.instant.set_back_since(clock.set_at))) > 0:
                clock.starts_at, clock.ends_at = clock.starts_at - step, clock.ends_at - round(step)
                clock.counted_from = now
                pass_on_the_clock(held)
            for change in held.changes:
                change.game.updated_at = min(change.game.updated_at, now)


async def _live(service: Service, shards: Shards) -> list[int]:
    async with service.store.read() as tables:
        return await tables.races.live(shards)


async def leave_races(tables: Tables, player_id: int, instant: Instant) -> None:
    """Before a player's data is deleted: they leave an open race, and resign one that has begun."""
    for race_id in await tables.races.live_of(player_id):
        async with holding(tables, race_id, instant) as held:
            if held.race.status == "open":
                withdraw(held.race, player_id)
            resign_from(held, player_id)


def resign_from(held: Held, player_id: int) -> None:
    for change in held.changes:
        game, seat = change.game, change.game.seat_of(player_id)
        if seat is None:
            continue
        kind = InRace.of(game)
        if game.status == "countdown":
            run, change.effect = kind.runs[seat], "quiet"
            run.end, run.stopped = "resigned", 0
        elif game.seats[seat].status == "playing":
            kind.resign(change, seat)
            kind.acted(change, seat, held.instant, None)
