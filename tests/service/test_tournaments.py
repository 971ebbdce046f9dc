"""What can befall a tournament, on each kind of database."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from render.text.words import words_of
from solitaire.rules.moves import DRAW
from solitaire.service import limits, lost_time
from solitaire.service.addresses import Shards
from solitaire.service.errors import RefusedError
from solitaire.service.games.commands import Play, Resign
from solitaire.service.games.execute import execute
from solitaire.service.games.views import view
from solitaire.service.instants import DAY
from solitaire.service.players import privacy
from solitaire.service.races.views import race_view
from solitaire.service.seasons.titles import titles_of
from solitaire.service.tournaments import course, entering, keeping, organising
from solitaire.service.tournaments.model import BREAK, LIVE_ROUND, Appointment
from solitaire.service.tournaments.standings import champions, standings
from tests.support.racing import skip_countdown
from tests.support.service import at_once
from tests.support.tournaments import (
    CROWD,
    boss,
    both_draw,
    entered,
    lower_ids_win,
    next_round,
    points_of,
    woken,
)


async def titled(service):
    return {one.id for one in CROWD[:7] if await titles_of(service, 1, one.id)}


def wait(service, seconds):
    now = service.now() + seconds
    service.clock = lambda: now


async def test_a_swiss_is_paired_once_and_outlasts_all_who_go(service):
    tournament = await entered(service, CROWD[:9], format="swiss")
    gone = {CROWD[8].id}
    service.is_member = lambda _guild, player_id: asyncio.sleep(0, player_id not in gone)
    await organising.start(service, boss(tournament), tournament.id)
    await asyncio.gather(*(course.wake(service, tournament.id) for _ in range(3)))
    tournament = await keeping.get(service, tournament.id)
    ((tied, idle, erased, removed),) = tournament.rounds
    assert tournament.entrants[8].presence == "left" and tournament.particulars.planned == 3

    await both_draw(service, tied.id)
    absentee = (await service.game(idle.id)).on_turn
    await privacy.erase(service, tournament.players_of(erased)[0].id)
    tournament = await keeping.get(service, tournament.id)  # that may have been its caller
    await organising.remove(service, boss(tournament), tournament.id, removed.seats[0].entrant)
    await entering.join(service, CROWD[9], tournament.id)
    assert len((await woken(service, tournament)).under_way) == 2

    down_since = service.now() + 100
    wait(service, LIVE_ROUND + 100)
    for _ in range(2):
        await lost_time.credit_outages(service, Shards(), {1: down_since})
    wait(service, LIVE_ROUND - 101)
    assert len((await woken(service, tournament)).under_way) == 2
    wait(service, 1)
    tournament = await woken(service, tournament)
    assert tournament.status == "break" and tournament.wake_at == service.now() + BREAK
    assert sorted(row.points for row in standings(tournament)) == [0, 0, 0.5, 0.5, 0.5, 1, 1, 1]
    counted = await view(service, tournament.players_of(tied)[0].id, tied.id)
    assert words_of(counted).poster(counted.outcome).headline == "Time is up"
    assert "counted as it stood" in str(words_of(counted).result_lines(counted.outcome))
    assert tournament.entrants[tournament.number_of(absentee.id)].presence == "absent"

    await entering.join(service, absentee, tournament.id)
    for _ in range(2):
        tournament = await next_round(service, tournament)
        assert len(tournament.rounds[-1]) == 4 and tournament.rounds[-1][-1].is_bye
        await lower_ids_win(service, tournament)
        tournament = await woken(service, tournament)
        with pytest.raises(RefusedError):
            await entering.join(service, CROWD[10], tournament.id)
    assert tournament.status == "over" and tournament.wake_at is None
    assert sum(points_of(tournament).values()) == 4.5 + 8 and champions(tournament)


async def test_a_simultaneous_cup_splits_its_tables_and_can_be_counted_early(service):
    tournament = await entered(service, CROWD[:7], game="simultaneous")
    tournament = await next_round(service, tournament)
    large, small = tournament.under_way
    assert (len(large.seats), len(small.seats)) == (4, 3)
    for fixture in (large, small):
        await skip_countdown(service, fixture.id)
    quitter, *others, idler = tournament.players_of(large)
    await execute(service, quitter, large.seats[0].game_id, Resign())
    for player in others:
        await execute(service, player, large.seats[0].game_id, Play((DRAW,)))

    await organising.end_early(service, boss(tournament), tournament.id, count=True)
    tournament = await woken(service, tournament)
    points = points_of(tournament)
    assert tournament.status == "over" and tournament.rounds[0][1].is_void
    assert [points[one.id] for one in (quitter, *others, idler)] == [0, 7.5, 7.5, 0]
    assert await titled(service) == {one.id for one in others}

    number = tournament.number_of(quitter.id)
    tournament = await organising.correct(service, boss(tournament), tournament.id, 0, number, 1)
    assert [points_of(tournament)[one.id] for one in (quitter, *others)] == [10, 2.5, 2.5]
    assert await titled(service) == {quitter.id}


async def test_a_server_has_its_limit_and_a_weekly_one_keeps_its_hour_until_nobody_comes(service):
    berlin = ZoneInfo("Europe/Berlin")
    first = int(datetime(2031, 3, 21, 20, tzinfo=berlin).timestamp())  # before summer time
    wait(service, first - DAY - service.now())
    weekly = await entered(service, CROWD[:1], Appointment(first, berlin.key, weekly=True))
    others = await at_once(*(entered(service, [one]) for one in CROWD[1:9]))
    assert len(others) == limits.TOURNAMENTS - 1

    starts = []
    while weekly:
        starts.append(f"{datetime.fromtimestamp(weekly.wake_at, berlin):%m-%d %H:%M}")
        wait(service, weekly.wake_at - service.now())
        weekly = await woken(service, weekly)
        assert (weekly.status, weekly.particulars.ending) == ("called off", "too few")
        weekly = weekly.particulars.next_id and await keeping.get(
            service, weekly.particulars.next_id
        )
    assert starts == ["03-21 20:00", "03-28 20:00", "04-04 20:00"]
    assert (await woken(service, others[0])).particulars.ending == "expired"


async def test_one_who_has_only_just_got_the_turn_is_not_absent(service):
    tournament = await next_round(service, await entered(service, CROWD[:4], format="swiss"))
    fixture = tournament.under_way[0]
    first = (await service.game(fixture.id)).on_turn
    wait(service, LIVE_ROUND - 1)
    await execute(service, first, fixture.id, Play((DRAW,)))
    wait(service, 1)
    tournament = await woken(service, tournament)
    assert [tournament.entrants[one.entrant].presence for one in fixture.seats] == ["in", "in"]


async def test_a_cup_that_is_counted_early_stops_its_computers_too(service):
    tournament = await entered(service, CROWD[:1])
    await organising.add_computer(service, boss(tournament), tournament.id, "quick")
    tournament = await next_round(service, tournament)
    await skip_countdown(service, tournament.under_way[0].id)
    wait(service, 0)
    await organising.end_early(service, boss(tournament), tournament.id, count=True)
    (fixture,) = (await woken(service, tournament)).rounds[0]
    race = await race_view(service, fixture.id)
    (computer,) = (one for one in race.placings if one.player.kind == "computer")
    assert race.status == "over" and all(at < 5 for at, _ in computer.trail[:-1])


async def test_one_who_left_before_the_start_comes_back_as_a_latecomer(service):
    tournament = await entered(service, CROWD[:5], format="swiss")
    await entering.leave(service, CROWD[4].id, tournament.id)
    tournament = await next_round(service, tournament)
    tournament = await entering.join(service, CROWD[4], tournament.id)
    assert tournament.entrants[4].is_late
