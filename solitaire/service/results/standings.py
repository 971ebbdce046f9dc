"""Reading results: a player's record and a server's tables."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import date
from typing import Any, NamedTuple, Protocol, TypeVar

from solitaire.service.context import Service
from solitaire.service.dailies.calendar import cards_naming_winner
from solitaire.service.dailies.model import Attempt
from solitaire.service.dailies.posts import redraw_cards
from solitaire.service.dailies.streaks import current_streak, streaks_of
from solitaire.service.ports import Tables
from solitaire.service.ratings.model import Pool, Rating
from solitaire.service.results.model import Period, Rivalry, Standing, Tally, periods
from solitaire.service.seasons import months

TABLE_ROWS = 10
_RIVALS = 5
_ROUNDS = 3
_TO_BE_LISTED = 300  # seconds for which someone is trusted to be still in a server
_CARDS = 21


class Stats(NamedTuple):
    tallies: list[Tally]
    attempts: list[Attempt]
    streak: int
    longest_streak: int
    rating: Rating | None  # of matches
    rivalries: list[Rivalry]

    @property
    def days(self) -> dict[date, bool]:
        """Those with a finished daily, and whether one was won."""
        days = {one.day: False for one in self.attempts if one.finished}
        return days | {one.day: True for one in self.attempts if one.won}


class Ranking(NamedTuple):
    rows: list[Standing]
    own: Standing | None  # the reader's, where it is further down


class Ratings(NamedTuple):
    rows: list[Rating]
    own: Rating | None
    rivalries: list[Rivalry]


class _OfPlayers(Protocol):
    @property
    def rows(self) -> Sequence[Any]:
        """Each has a `player_id`."""


T = TypeVar("T", bound=_OfPlayers)


async def stats(service: Service, guild_id: int, player_id: int, *, is_own: bool = True) -> Stats:
    """Whom a player meets in other places is for them alone to show."""
    async with service.store.read() as tables:
        tallies = await tables.results.tallies(player_id)
        attempts = await tables.dailies.attempts(player_id)
        rating = await tables.ratings.get(guild_id, "match", player_id)
        rivalries = await tables.results.rivalries(player_id, _RIVALS, None if is_own else guild_id)
    streak = current_streak(attempts, service.now())
    longest = max(streaks_of(attempts).values(), default=0)
    played = [tally for tally in tallies if tally.played]
    return Stats(played, attempts, streak, longest, rating, rivalries)


async def daily_table(
    service: Service, guild_id: int, key: str, period: Period, day: date, reader: int | None = None
) -> Ranking:
    name = periods(day)[period]
    async with service.store.read() as tables:
        rows = await tables.results.standings(guild_id, key, name, TABLE_ROWS)
        if reader is None or any(row.player_id == reader for row in rows):
            return Ranking(rows, None)
        own = await tables.results.standings(guild_id, key, name, 1, reader)
    return Ranking(rows, own[0] if own else None)


async def ratings(service: Service, guild_id: int, reader: int, pool: Pool = "match") -> Ratings:
    async with service.store.read() as tables:
        rows = await tables.ratings.best(guild_id, pool, TABLE_ROWS)
        own = await tables.ratings.get(guild_id, pool, reader)
        rivals = (
            await tables.results.rivalries(reader, _RIVALS, guild_id) if pool == "match" else []
        )
    return Ratings(rows, None if own in rows else own, rivals)


async def race_rating(service: Service, guild_id: int, player_id: int) -> Rating | None:
    async with service.store.read() as tables:
        return await tables.ratings.get(guild_id, "race", player_id)


async def without_leavers(service: Service, guild_id: int, fetch: Callable[[], Awaitable[T]]) -> T:
    """Others move up in place of those who have left, and are then asked about too."""
    found = await fetch()
    for _ in range(_ROUNDS):
        listed = [row.player_id for row in found.rows]
        answers = await asyncio.gather(
            *(service.is_member(guild_id, one, _TO_BE_LISTED) for one in listed)
        )
        gone = [one for one, answer in zip(listed, answers, strict=True) if answer is False]
        if not gone:
            break
        await set_present(service, guild_id, gone, present=False)
        found = await fetch()
    return found


async def set_present(
    service: Service, guild_id: int, player_ids: Collection[int], *, present: bool
) -> None:
    """Who has left a server keeps their results there, but they are hidden."""
    async with service.store.write() as tables:
        for player_id in await tables.results.set_present(guild_id, player_ids, present):
            await _redraw_cards(tables, guild_id, player_id, service.now())


async def remove_results(service: Service, guild_id: int, player_id: int) -> None:
    """A player's rating, head-to-head records, standings and titles in one server."""
    async with service.store.write() as tables:
        await tables.ratings.remove(guild_id, player_id)
        await tables.results.remove_results(guild_id, player_id)
        await months.strip(tables, guild_id, player_id)
        await _redraw_cards(tables, guild_id, player_id, service.now())


async def _redraw_cards(tables: Tables, guild_id: int, player_id: int, now: int) -> None:
    """The latest daily cards that the player is on. Older ones have long scrolled away."""
    won = [attempt for attempt in await tables.dailies.attempts(player_id) if attempt.won]
    for attempt in won[-_CARDS:]:
        await redraw_cards(tables, guild_id, cards_naming_winner(attempt.day), now)
