"""Counting a finished race. It runs in the transaction that ends it, so exactly once."""

from solitaire.service.addresses import is_server
from solitaire.service.players.model import DELETED, RACERS
from solitaire.service.ports import Tables
from solitaire.service.races.model import Entry, Race
from solitaire.service.races.placing import placings
from solitaire.service.results.model import RACES, Tally
from solitaire.service.results.skill import FIRST_RATING, rated_in_a_field


async def count_race(tables: Tables, race: Race) -> None:
    for entry, placing in zip(race.entries, placings(race, 0), strict=True):
        entry.place = placing.place
    placed = [entry for entry in race.entries if entry.place]
    # Rows are always locked in the order of the players' ids, so two results can't deadlock.
    people = sorted((one for one in placed if one.player.id > DELETED), key=lambda e: e.player.id)
    has_computers = any(entry.player.id in RACERS for entry in race.entries)
    if len(people) > 1 and not has_computers and is_server(race.guild_id):
        await _rate(tables, race.guild_id, people, placed)
    for entry in people if len(placed) > 1 else ():
        tally = Tally(RACES, 1, int(_has_won(entry, placed)), 0, entry.run.home, None)
        await tables.results.add_tally(entry.player.id, tally)


def _has_won(entry: Entry, placed: list[Entry]) -> bool:
    return entry.place == 1 and sum(one.place == 1 for one in placed) == 1


async def _rate(tables: Tables, guild_id: int, people: list[Entry], placed: list[Entry]) -> None:
    racers = []
    for entry in people:
        await tables.results.enrol(guild_id, entry.player)
        racer = await tables.races.racer(guild_id, entry.player.id)
        assert racer is not None
        racers.append(racer)
    skills = rated_in_a_field(
        [(one.mu, one.sigma) for one in racers], [one.place or 0 for one in people]
    )
    for entry, racer, (mu, sigma, rating) in zip(people, racers, skills, strict=True):
        entry.rating = (FIRST_RATING if racer.rating is None else racer.rating, rating)
        won = racer.won + _has_won(entry, placed)
        racer = racer._replace(mu=mu, sigma=sigma, rating=rating, raced=racer.raced + 1, won=won)
        await tables.races.save_racer(guild_id, racer)
