"""Counting a finished race. It runs in the transaction that ends it, so exactly once."""

from solitaire.service.players.model import RACERS
from solitaire.service.ports import Tables
from solitaire.service.races.model import Race
from solitaire.service.races.placing import placings
from solitaire.service.ratings.effort import Effort, efforts_in
from solitaire.service.ratings.entering import enter
from solitaire.service.ratings.model import Finish, Result
from solitaire.service.results.model import RACES, Tally


async def count_race(tables: Tables, race: Race) -> None:
    for entry, placing in zip(race.entries, placings(race, 0), strict=True):
        entry.place = placing.place
    places = [entry.place for entry in race.entries if entry.place]
    if len(places) < 2:
        return
    has_winner = places.count(1) == 1
    finishes = [
        Finish(number, one.player.id, one.place, one.run.home, has_winner and one.place == 1)
        for number, one in enumerate(race.entries)
        if one.place and one.player.is_person
    ]
    has_computers = any(entry.player.id in RACERS for entry in race.entries)
    may_be_rated = race.guild_id and not has_computers
    changes, race.particulars.unrated = await enter(
        tables,
        Result("race", race.id, race.guild_id, race.created_at),
        [entry.player for entry in race.entries],
        finishes,
        await _efforts(tables, race) if may_be_rated else None,
    )
    # Rows are always locked in the order of the players' ids, so two results can't deadlock.
    for one in sorted(finishes, key=lambda one: one.player_id):
        race.entries[one.seat].rating = changes.get(one.seat)
        tally = Tally(RACES, 1, int(one.won), 0, one.home, None)
        await tables.results.add_tally(one.player_id, tally)


async def _efforts(tables: Tables, race: Race) -> dict[int, Effort]:
    """By the number of the entry. The stored games have every move that a player made."""
    games = await tables.games.several(race.game_ids)
    efforts = {game.id: await efforts_in(tables, game) for game in games}
    return {
        number: efforts[entry.game_id][entry.seat]
        for number, entry in enumerate(race.entries)
        if entry.game_id in efforts
    }
