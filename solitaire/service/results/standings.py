"""Reading results: a player's record and a server's tables."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from solitaire.service.context import Service
from solitaire.service.dailies.calendar import closes_at, day_of
from solitaire.service.dailies.model import Attempt
from solitaire.service.ports import Tables
from solitaire.service.results.model import Member, Period, Rivalry, Standing, Tally, periods

TABLE_ROWS = 10
_RIVALS = 5
_CARDS = 14
_ONE_DAY = timedelta(days=1)


class Stats(NamedTuple):
    tallies: list[Tally]
    attempts: list[Attempt]
    streak: int
    longest_streak: int
    member: Member | None
    rivalries: list[Rivalry]


class Table(NamedTuple):
    rows: list[Standing]
    own: Standing | None  # the reader's, where it is further down


class Ratings(NamedTuple):
    rows: list[Member]
    own: Member | None
    rivalries: list[Rivalry]


async def stats(service: Service, guild_id: int, player_id: int) -> Stats:
    async with service.store.read() as tables:
        tallies = await tables.results.tallies(player_id)
        attempts = await tables.dailies.attempts(player_id)
        member = await tables.results.member(guild_id, player_id)
        rivalries = await tables.results.rivalries(guild_id, player_id, _RIVALS)
    now = service.now()
    streaks = _streaks({attempt.day for attempt in attempts if attempt.won})
    # A streak is alive for as long as the day after it can still be won.
    unsettled = [one.day for one in attempts if not one.finished and now <= closes_at(one.day)]
    alive_from = min([day_of(now), *unsettled]) - _ONE_DAY
    last = max(streaks, default=None)
    streak = streaks[last] if last and last >= alive_from else 0
    played = [tally for tally in tallies if tally.played]
    return Stats(played, attempts, streak, max(streaks.values(), default=0), member, rivalries)


def _streaks(won: Collection[date]) -> dict[date, int]:
    """For each day with a win, how many days in a row ended with it."""
    streaks: dict[date, int] = {}
    for day in sorted(won):
        streaks[day] = streaks.get(day - _ONE_DAY, 0) + 1
    return streaks


async def daily_table(
    service: Service, guild_id: int, key: str, period: Period, day: date, reader: int | None = None
) -> Table:
    name = periods(day)[period]
    async with service.store.read() as tables:
        rows = await tables.results.standings(guild_id, key, name, TABLE_ROWS)
        if reader is None or any(row.player_id == reader for row in rows):
            return Table(rows, None)
        own = await tables.results.standings(guild_id, key, name, 1, reader)
    return Table(rows, own[0] if own else None)


async def ratings(service: Service, guild_id: int, reader: int) -> Ratings:
    async with service.store.read() as tables:
        rows = await tables.results.best_rated(guild_id, TABLE_ROWS)
        own = await tables.results.member(guild_id, reader)
        rivalries = await tables.results.rivalries(guild_id, reader, _RIVALS)
    return Ratings(
        rows, own if own and own.rating is not None and own not in rows else None, rivalries
    )


async def set_present(
    service: Service, guild_id: int, player_ids: Collection[int], *, present: bool
) -> None:
    """Who has left a server keeps their results there, but they are hidden."""
    async with service.store.write() as tables:
        for player_id in await tables.results.set_present(guild_id, player_ids, present):
            await _redraw_cards(tables, guild_id, player_id, service.now())


async def remove_results(service: Service, guild_id: int, player_id: int) -> None:
    """A player's rating, head-to-head records and standings in one server."""
    async with service.store.write() as tables:
        await tables.results.remove_results(guild_id, player_id)
        await _redraw_cards(tables, guild_id, player_id, service.now())


async def _redraw_cards(tables: Tables, guild_id: int, player_id: int, now: int) -> None:
    """The latest daily cards that the player is on. Older ones have long scrolled away."""
    won = [attempt for attempt in await tables.dailies.attempts(player_id) if attempt.won]
    for attempt in won[-_CARDS:]:
        await tables.posts.mark_stale(guild_id, attempt.key, attempt.day, now)
