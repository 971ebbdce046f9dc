"""Reading a tournament, the one way to write one, and how it ends."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.ports import Tables
from solitaire.service.posts.model import PostId
from solitaire.service.seasons import titles
from solitaire.service.seasons.model import Prize
from solitaire.service.tournaments.model import (
    BREAK,
    LONGEST_PAUSE,
    Appointment,
    Ending,
    Particulars,
    Tournament,
    card_of,
)
from solitaire.service.tournaments.standings import champions

_EMPTY_WEEKS = 3  # in a row, after which a weekly one is given up


async def get(service: Service, tournament_id: int) -> Tournament:
    async with service.store.read() as tables:
        return _found(await tables.tournaments.get(tournament_id))


async def cards_in(service: Service, guild_id: int, channel_id: int) -> list[PostId]:
    """Those of a channel's live tournaments."""
    async with service.store.read() as tables:
        return [*map(card_of, await tables.tournaments.live_in(guild_id, channel_id))]


async def locked(tables: Tables, tournament_id: int) -> Tournament:
    return _found(await tables.tournaments.get(tournament_id, lock=True))


def _found(tournament: Tournament | None) -> Tournament:
    if tournament is None:
        raise RefusedError(Refusal.NO_SUCH_TOURNAMENT)
    return tournament


@asynccontextmanager
async def changing(service: Service, tournament_id: int) -> AsyncIterator[Tournament]:
    async with service.store.write() as tables:
        yield (tournament := await locked(tables, tournament_id))
        await save(tables, tournament, service.now())


async def save(tables: Tables, tournament: Tournament, now: int) -> None:
    """A timer that is due stays so: a game may have set it, and only `wake` reads results."""
    particulars, due = tournament.particulars, tournament.wake_at
    sequel = None
    if due is not None and not tournament.is_live:  # it has just ended
        particulars.ended_at = now
        if sequel := _next_weeks(tournament, now):
            particulars.next_id = sequel.id
    if not tournament.is_live:
        tournament.wake_at = None
    elif due is None or due > now:
        tournament.wake_at = particulars.deadline
    await _give_the_title(tables, tournament)
    tournament.revision += 1
    await tables.tournaments.save(tournament, now)
    if sequel:  # in the place that has just come free
        await tables.tournaments.add(sequel, limits.TOURNAMENTS)


async def _give_the_title(tables: Tables, tournament: Tournament) -> None:
    """A correction can move it."""
    players, particulars = champions(tournament), tournament.particulars
    numbers = [n for n, one in enumerate(tournament.entrants) if one.player in players]
    if numbers != particulars.titled:
        particulars.titled, terms = numbers, tournament.terms
        prize = Prize("league" if terms.days else terms.format, tournament.id)
        await titles.award(
            tables, tournament.address.guild_id, prize, players, particulars.ended_at
        )


def set_deadline(tournament: Tournament, deadline: int, now: int) -> None:
    tournament.particulars.deadline, tournament.particulars.counted_from = deadline, now


def take_a_break(tournament: Tournament, now: int, seconds: int = BREAK) -> None:
    tournament.status = "break"
    wait = LONGEST_PAUSE if tournament.particulars.paused else seconds
    set_deadline(tournament, now + wait, now)


def end(tournament: Tournament, why: Ending) -> None:
    """A round that is under way counts for nothing. Its games may still be played out."""
    for fixture in tournament.rounds[-1] if tournament.status == "playing" else ():
        fixture.is_over, fixture.ruling = True, None
        for seat in fixture.seats:
            seat.place = None
    has_results = any(not fixture.is_void for fixture in tournament.fixtures())
    tournament.status = "over" if has_results else "called off"
    tournament.particulars.ending = why


def _next_weeks(tournament: Tournament, now: int) -> Tournament | None:
    """At the same time by the server's clocks, whatever summer time does."""
    last = tournament.particulars.appointment
    if last is None or not last.weekly:
        return None
    is_empty = tournament.status == "called off" and tournament.particulars.ending != "early"
    empty = last.empty_weeks + 1 if is_empty else 0
    if empty >= _EMPTY_WEEKS:
        return None
    start = datetime.fromtimestamp(last.at, ZoneInfo(last.zone)) + timedelta(weeks=1)
    while start.timestamp() <= now:
        start += timedelta(weeks=1)
    at = int(start.timestamp())
    particulars = Particulars(tournament.terms, at, now, Appointment(at, last.zone, True, empty))
    address, its_id = tournament.address._replace(message_id=None), tournament.id_for("next week")
    return Tournament(its_id, "open", address, tournament.caller, now, [], particulars, wake_at=at)
