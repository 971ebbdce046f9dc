"""A race that its source has arranged. It has no card, and nobody joins it."""

from collections.abc import Sequence
from typing import NamedTuple

from solitaire.rules.deals import Deal, secret_seed
from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.errors import RepeatError
from solitaire.service.games.model import Source
from solitaire.service.instants import Instant
from solitaire.service.players.model import RACERS, Player
from solitaire.service.ports import Tables
from solitaire.service.races import course
from solitaire.service.races.computers import played_out
from solitaire.service.races.model import Entry, Particulars, Race, Terms
from solitaire.service.races.placing import so_far
from solitaire.service.races.upkeep import resign_from
from solitaire.solver.players import racer

COUNTDOWN = 20  # seconds: nobody has just tapped Start


class Prepared(NamedTuple):
    terms: Terms
    entries: list[Entry]
    deal: Deal | None


async def prepare(service: Service, terms: Terms, players: Sequence[Player]) -> Prepared:
    """What is too slow for a transaction."""
    entries, deal = [Entry(player) for player in players], None
    if not terms.is_simultaneous:
        deal = await service.workers.search.run(racer.first_winnable_deal, terms.key, secret_seed())
        for entry in entries:
            if speed := RACERS.get(entry.player.id):
                entry.run = await played_out(service, deal, terms.minutes * 60, speed)
    return Prepared(terms, entries, deal)


async def start_race(
    tables: Tables,
    prepared: Prepared,
    source: Source,
    *,
    race_id: int,
    address: Address,
    instant: Instant,
) -> Race:
    """Its countdown, in the caller's transaction. Raises `RepeatError` if the id is taken."""
    (terms, entries, deal), now = prepared, int(instant.wall)
    particulars = Particulars(terms, now, now, source=source)
    race = Race(
        race_id, "open", address.guild_id, address.channel_id, now, entries, deal, particulars
    )
    if not await tables.races.add(race):
        raise RepeatError
    async with course.holding(tables, race_id, instant) as held:
        await course.count_down(held, COUNTDOWN)
    return held.race


async def stop(service: Service, race_id: int) -> None:
    """Its time is up. One that has yet to be dealt can't be stopped until it is."""
    async with course.changing(service, race_id) as held:
        if held.race.status == "running" and (clock := held.race.particulars.clock):
            clock.ends_at = min(clock.ends_at, held.now)
            raced = clock.raced(clock.offset(held.instant))
            for entry in held.race.entries:
                if entry.game_id is None:  # a computer's run, which was played out beforehand
                    entry.run = so_far(entry.run, raced)
    await course.wake(service, race_id)


async def resign(service: Service, race_id: int, player_id: int) -> None:
    if player_id not in RACERS:
        async with course.changing(service, race_id) as held:
            resign_from(held, player_id)
