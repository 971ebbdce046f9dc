"""Taking one result back, as if it had never been."""

import asyncio
from datetime import date
from typing import NamedTuple

from solitaire.service.context import Service
from solitaire.service.dailies.calendar import cards_naming_winner, day_of
from solitaire.service.dailies.posts import redraw_cards
from solitaire.service.errors import BusyError
from solitaire.service.games.change import TRIES, save
from solitaire.service.games.model import Change
from solitaire.service.players.model import DELETED, Player
from solitaire.service.ports import Tables
from solitaire.service.races.course import holding
from solitaire.service.ratings.duels import Replayed, replayed
from solitaire.service.ratings.entering import judged, with_finish
from solitaire.service.ratings.model import Finish, Pool, Result
from solitaire.service.results.model import DailyWin, Rivalry, Tally
from solitaire.service.seasons import months


class Contested(NamedTuple):
    """A match or a race, as told from one player's side."""

    pool: Pool
    id: int
    day: date
    own: Finish
    rivals: list[Player]
    rivals_home: int  # the most cards of any person among them


async def results_of(
    service: Service, guild_id: int, player_id: int, skip: int, limit: int
) -> list[Contested | DailyWin]:
    """What stands of a player in a server, the latest first."""
    async with service.store.read() as tables:
        found: list[Result | DailyWin] = [
            *await tables.ledger.of_player(guild_id, player_id, skip + limit),
            *await tables.results.daily_wins(guild_id, player_id, skip + limit),
        ]
        found.sort(
            key=lambda one: day_of(one.at) if isinstance(one, Result) else one.day, reverse=True
        )
        told = [
            await _told(tables, one.pool, one.id, player_id) if isinstance(one, Result) else one
            for one in found[skip : skip + limit]
        ]
    return [one for one in told if one]


async def contested(
    service: Service, pool: Pool, result_id: int, player_id: int
) -> Contested | None:
    """None if it no longer stands."""
    async with service.store.read() as tables:
        return await _told(tables, pool, result_id, player_id)


async def _told(tables: Tables, pool: Pool, result_id: int, player_id: int) -> Contested | None:
    result, finishes = await tables.ledger.get(pool, result_id) or (None, [])
    own = next((one for one in finishes if one.player_id == player_id), None)
    if result is None or own is None:
        return None
    if pool == "race":
        race = await tables.races.get(result_id)
        players = [entry.player for entry in race.entries if entry.place] if race else []
    else:
        game = await tables.games.get(result_id)
        players = list(game.players) if game else []
    rivals = [player for player in players if player.id != player_id]
    rivals_home = max((one.home for one in finishes if one is not own), default=0)
    return Contested(pool, result_id, day_of(result.at), own, rivals, rivals_home)


async def void_daily_win(
    service: Service, guild_id: int, player_id: int, key: str, day: date
) -> bool:
    """In one server's standings: the attempt belongs to no server. False if it is not there."""
    async with service.store.write() as tables:
        if stood := await tables.results.drop_daily_win(guild_id, player_id, key, day):
            await months.note_voided_win(tables, guild_id, player_id, day)
            await redraw_cards(tables, guild_id, cards_naming_winner(day), service.now())
    return stood


async def void_result(service: Service, guild_id: int, pool: Pool, result_id: int) -> bool:
    """A match or a race, for all who were in it. False if that server has no such result.

    Every later rating is worked out again. That can take long, so it is done outside the
    transaction, and once more if the ledger has changed meanwhile.
    """
    for _ in range(TRIES):
        async with service.store.read() as tables:
            stamp = await tables.ledger.stamp(guild_id, pool)
            found = await tables.ledger.get(pool, result_id)
            if found is None or found[0].guild_id != guild_id:
                return False
            result, finishes = found
            later = await tables.ledger.rated_after(result)
        mended = await asyncio.to_thread(replayed, pool, finishes, later)
        async with service.store.write() as tables:
            # In the order of every other transaction: games, their race, and then the players.
            race = await tables.races.get(result_id) if pool == "race" else None
            await tables.games.lock(race.game_ids if race else [result_id])
            await tables.ratings.lock(guild_id, {*mended.skills, *(f.player_id for f in finishes)})
            if await tables.ledger.stamp(guild_id, pool) == stamp:
                await _take_back(tables, result, finishes, mended)
                if pool == "race":
                    await _void_race(service, tables, result)
                else:
                    await _void_match(service, tables, result, finishes)
                return True
    raise BusyError


async def _take_back(
    tables: Tables, result: Result, finishes: list[Finish], mended: Replayed
) -> None:
    guild_id, pool = result.guild_id, result.pool
    await tables.ledger.drop(result)
    await tables.ledger.set_befores(pool, mended.befores)
    await tables.ratings.set_skills(guild_id, pool, mended.skills)
    for one in sorted(finishes, key=lambda one: one.player_id):
        if one.player_id == DELETED:
            continue
        rating = await tables.ratings.get(guild_id, pool, one.player_id)
        if rating and one.before and not one.detached:
            rating = await judged(tables, result, with_finish(rating, one, -1))
            await tables.ratings.save(guild_id, pool, rating)
        best_home = await tables.ledger.best_home(pool, one.player_id)
        tally = Tally(pool, 1, int(one.won), int(one.drawn), best_home, None)
        await tables.results.take_from_tally(one.player_id, tally)


async def _void_match(
    service: Service, tables: Tables, result: Result, finishes: list[Finish]
) -> None:
    game = await tables.games.get(result.id)
    assert game is not None and game.details.outcome is not None
    # Removing a player's results has taken both sides of their head-to-head records already.
    is_removed = any(one.detached and one.player_id != DELETED for one in finishes)
    if all(seat.acted for seat in game.seats) and not is_removed:
        for own, other in (finishes, finishes[::-1]):
            rivalry = Rivalry(other.player_id, "", int(own.won), int(other.won), int(own.drawn))
            await tables.results.take_from_rivalry(result.guild_id, own.player_id, rivalry)
    change = Change(game, service.now())
    game.details.outcome.ratings, game.details.outcome.unrated = [], "voided"
    await save(tables, change)


async def _void_race(service: Service, tables: Tables, result: Result) -> None:
    async with holding(tables, result.id, service.instant()) as held:
        held.race.particulars.unrated = "voided"
        for entry in held.race.entries:
            entry.rating = None
