"""A tournament from its start to its podium. Its timer brings each step about."""

import asyncio
import random
from contextlib import suppress

from solitaire.service.context import Service
from solitaire.service.errors import RefusedError
from solitaire.service.ports import Tables
from solitaire.service.posts.model import Post, PostId
from solitaire.service.tournaments import keeping
from solitaire.service.tournaments.cup import Cup
from solitaire.service.tournaments.format import Begin, Format
from solitaire.service.tournaments.model import (
    BREAK,
    FIXTURES_IN_A_CALL,
    LEAST_PLAYERS,
    ROUND_CALL,
    Ending,
    Tournament,
)
from solitaire.service.tournaments.standings import standings
from solitaire.service.tournaments.swiss import Swiss

# Before a round, Discord is asked about so many players, for so many seconds at most. Anyone else
# who has left the server turns out to be absent.
_ASKED, _ASKING = 20, 3


def format_of(service: Service, tournament: Tournament) -> Format:
    return (Cup if tournament.terms.format == "cup" else Swiss)(service, tournament)


async def wake(service: Service, tournament_id: int) -> None:
    """Apply what has fallen due, if anything has.

    What is slow, or writes a game, comes before the transaction. If the tournament is changed
    meanwhile, its timer stays due, and all this is done again.
    """
    tournament, now = await keeping.get(service, tournament_id), service.now()
    if not tournament.is_live:
        return
    form, step = format_of(service, tournament), None
    if tournament.status == "playing":
        await _stop_games(form, now)
    elif now >= tournament.particulars.deadline:
        step = await _next_step(form)
    async with service.store.write() as tables:
        if (await keeping.locked(tables, tournament_id)).revision != tournament.revision:
            return
        now = service.now()
        if tournament.status == "playing":
            await _collect(tables, form, now)
        elif isinstance(step, str):
            keeping.end(tournament, step)
        elif step:
            await _begin_round(tables, form, step, now)
        tournament.wake_at = now + 1  # it is no longer due
        await keeping.save(tables, tournament, now)
        if tournament.status == "playing" and tournament.particulars.deadline <= now:
            # A race has a clock of its own, and tells when it is over.
            pause = 1 if form.is_overdue(now) else BREAK
            await tables.games.set_timer(*tournament.source, now + pause)


async def _stop_games(form: Format, now: int) -> None:
    tournament = form.tournament
    for fixture in tournament.under_way:
        assert fixture.id is not None
        with suppress(RefusedError):  # it was deleted with its players' data
            for seat in fixture.seats:
                if (entrant := tournament.entrants[seat.entrant]).presence == "removed":
                    await form.resign(fixture.id, entrant.player.id)
            if form.is_overdue(now):
                await form.stop(fixture.id)


async def _collect(tables: Tables, form: Format, now: int) -> None:
    tournament = form.tournament
    await form.collect(tables, fixtures := tournament.under_way)
    for seat in (seat for fixture in fixtures for seat in fixture.seats if seat.absent):
        if tournament.entrants[seat.entrant].presence == "in":
            tournament.entrants[seat.entrant].presence = "absent"
    if tournament.under_way:
        return
    keeping.take_a_break(tournament, now)
    if not tournament.has_rounds_to_come:
        keeping.end(tournament, tournament.particulars.ending or "played")


async def _next_step(form: Format) -> Begin | Ending:
    tournament, particulars = form.tournament, form.tournament.particulars
    if particulars.paused or (tournament.status == "open" and not particulars.appointment):
        return "expired"
    await _drop_leavers(form.service, tournament)
    field = [one for one in standings(tournament) if one.presence == "in"]
    least = 2 if tournament.rounds else LEAST_PLAYERS[tournament.terms.format]
    if len(field) < least or not any(one.player.is_person for one in field):
        return "too few"
    if not tournament.rounds:
        particulars.planned = form.rounds
        random.Random(tournament.id).shuffle(field)  # or friends who join together always meet
    return await form.prepare([one.number for one in field]) or "all met"


async def _drop_leavers(service: Service, tournament: Tournament) -> None:
    entrants = (tournament.entrants[number] for number in tournament.active)
    members = [one for one in entrants if one.player.kind == "member"]
    with suppress(TimeoutError):
        async with asyncio.timeout(_ASKING):
            for one in random.sample(members, min(_ASKED, len(members))):
                if await service.is_member(tournament.address.guild_id, one.player.id) is False:
                    one.presence = "left"


async def _begin_round(tables: Tables, form: Format, begin: Begin, now: int) -> None:
    tournament = form.tournament
    tournament.rounds.append(fixtures := await begin(tables))
    tournament.status = "playing"
    keeping.set_deadline(tournament, now + form.round_seconds, now)
    address = tournament.address._replace(message_id=None)
    for first in range(0, len(fixtures), FIXTURES_IN_A_CALL):
        part = f"{len(tournament.rounds)} {first}"
        await tables.posts.add(Post(PostId(ROUND_CALL, tournament.id, part), address), now)
