"""Pairings, points and start times, with no database."""

from collections import Counter
from datetime import datetime
from fractions import Fraction
from random import Random
from zoneinfo import ZoneInfo

import pytest

from render.text.tournaments import points
from solitaire.service.addresses import Address
from solitaire.service.errors import RefusedError
from solitaire.service.tournaments.model import (
    MOST_ROUNDS,
    Entrant,
    Fixture,
    Particulars,
    Seat,
    Terms,
    Tournament,
)
from solitaire.service.tournaments.pairing import pair, split, swiss_rounds
from solitaire.service.tournaments.standings import standings
from solitaire.service.tournaments.swiss import contenders
from solitaire.service.tournaments.times import read_time
from tests.support.tournaments import CROWD


def tournament_of(size, format, planned=0):
    particulars = Particulars(Terms(format), 0, 0, planned=planned)
    entrants = [Entrant(player) for player in CROWD[:size]]
    return Tournament(1, "break", Address(1, 1), CROWD[0], 0, entrants, particulars)


def fixture(places, home=()):
    seats = [Seat(n, None, place, dict(home).get(n, 0)) for n, place in places.items()]
    return Fixture(1 if len(seats) > 1 else None, seats, is_over=True)


def can_be_paired(left, field):
    """By trying everything. `left` has None for the bye."""
    if not left:
        return True
    one, *others = left
    fits = (o for o in others if (not field[one].had_bye if o is None else o not in field[one].met))
    return any(can_be_paired([n for n in others if n != other], field) for other in fits)


def run_swiss(size, chance, *, upsets):
    """Returns how many rounds it had."""
    asked = chance.choice([None, None, MOST_ROUNDS]) if size < 20 else None
    tournament = tournament_of(size, "swiss", swiss_rounds(size, asked))
    entrants, given, meetings = tournament.entrants, Fraction(), Counter()
    while tournament.has_rounds_to_come and len(tournament.active) > 1:
        order = [row.number for row in standings(tournament) if row.presence == "in"]
        field = contenders(tournament, order)
        if (pairs := pair(field)) is None:
            assert len(order) < size, "only a field that has shrunk can run out of pairings"
            left = order + [None] * (len(order) % 2)
            assert not can_be_paired(left, {one.number: one for one in field})
            break
        assert sorted(n for both in pairs for n in both) == tournament.active
        meetings.update(map(frozenset, pairs))
        tournament.rounds.append([])
        for both in pairs:
            if len(both) == 1:
                due = [one.halves for one in field if not one.had_bye]
                own = next(one.halves for one in field if one.number == both[0])
                assert len(order) < 10 or own == min(due)
            places = chance.choice([(1, 2), (2, 1), (1, 2), (2, 1), (1, 1)]) if both[1:] else [1]
            played = fixture(dict(zip(both, places, strict=True)))
            for seat in played.seats if both[1:] else ():
                if chance.random() < upsets:
                    seat.place, entrants[seat.entrant].presence = None, "absent"
            if chance.random() < upsets:
                played.ruling = [None] * len(both)
            given += not played.is_void
            tournament.rounds[-1].append(played)
        for entrant in entrants:
            if entrant.presence == "absent" and chance.random() < 0.3:
                entrant.presence = "in"
        if tournament.is_open_to(None) and len(entrants) < 64 and chance.random() < 5 * upsets:
            entrants.append(Entrant(CROWD[len(entrants)], is_late=True))
            given += Fraction(1, 2)
    assert max(meetings.values()) == 1  # a bye is a meeting with nobody
    assert sum(row.points for row in standings(tournament)) == given
    return len(tournament.rounds) == tournament.particulars.planned


@pytest.mark.parametrize(
    "sizes", [[*range(3, 13)] * 4 + [17, 33], pytest.param(range(3, 65), marks=pytest.mark.slow)]
)
def test_nobody_meets_twice_or_has_two_byes_and_the_points_add_up(sizes):
    for seed, size in enumerate(sizes):
        run_swiss(size, Random(seed), upsets=0.1)
        assert size > 12 or run_swiss(size, Random(seed), upsets=0)


def test_rounds_and_tables():
    assert [swiss_rounds(size, None) for size in (3, 4, 5, 8, 9, 64)] == [2, 2, 3, 3, 4, 6]
    assert [swiss_rounds(size, 12) for size in (3, 4, 6, 8, 64)] == [3, 3, 3, 5, 12]
    assert [[*map(len, split(range(n), 6))] for n in (6, 8, 13)] == [[6], [4, 4], [5, 4, 4]]


def test_points_and_ties():
    cup = tournament_of(4, "cup")
    cup.rounds.append([fixture({0: 1, 1: 2, 2: 2, 3: 4})])
    cup.rounds.append([fixture({0: 3, 1: 1, 2: 1, 3: None}, {2: 9})])
    found = [(row.number, row.place, row.points) for row in standings(cup)]
    assert found == [(2, 1, 12.5), (1, 2, 12.5), (0, 3, 10), (3, 4, 0)]

    swiss = tournament_of(4, "swiss")
    swiss.rounds.append([fixture({0: 2, 1: 1}), fixture({2: 1, 3: 2}, {2: 50})])
    swiss.rounds.append([fixture({1: 1, 2: 1}), fixture({0: 1, 3: 2})])
    found = [(row.number, row.points, row.tie_break) for row in standings(swiss)]
    assert found == [(1, 1.5, 1.75), (2, 1.5, 0.75), (0, 1, 0), (3, 0, 0)]


def test_a_quarter_point_is_not_rounded_away():
    assert points(Terms("cup"), Fraction(5, 4)) == "1.25 points"


TYPED = {  # on Wednesday 25 March 2026 at 18:00
    "03-25 20:00": ["20:00", "8pm", " 8 PM", "20.00", "20h", "20 Uhr", "in 2 hours", "in 2h", "2h"],
    "03-25 21:00": ["wednesday 21:00", "tonight 9pm", "dans 3 heures", "em 3 horas"],
    "03-26 17:00": ["17:00", "tomorrow 5pm", "mañana a las 17:00"],
    "03-27 20:00": ["friday 20:00", "Freitag 20 Uhr", "vendredi 20h", "sexta 20h", "27/3 20:00"],
    "03-31 20:30": ["tuesday 20:30", "mardi 20h30", "2026-03-31 20:30"],
    "04-01 20:00": ["next wednesday 20:00", "April 1 8pm"],
    "time_unclear": ["soon", "25:00", "", "9" * 99],
    "time_needs_an_hour": ["friday", "tomorrow", "8"],
    "date_has_two_meanings": ["3/4 20:00", "3.4. 20:00"],
    "time_is_past": ["today 17:00", "yesterday 20:00", "2 hours ago", "March 1 8pm"],
    "time_too_far": ["June 1 8pm"],
}


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Los_Angeles", "Pacific/Auckland"])
def test_a_time_is_read_as_people_type_it(zone):
    now = int(datetime(2026, 3, 25, 18, tzinfo=ZoneInfo(zone)).timestamp())

    def read(text):
        try:
            at = datetime.fromtimestamp(read_time(text, zone, now).at, ZoneInfo(zone))
        except RefusedError as refusal:
            return str(refusal.reason.code)
        return f"{at:%m-%d %H:%M}"

    expected = {text: meaning for meaning, texts in TYPED.items() for text in texts}
    assert {text: read(text) for text in expected} == expected


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Auckland"])
def test_a_time_that_names_its_zone_goes_by_the_day_there(zone):
    now = int(datetime(2027, 3, 1, 19, tzinfo=ZoneInfo("America/New_York")).timestamp())  # Monday
    hours_off = {"8pm EST": 1, "today 8pm PST": 4, "tomorrow 8pm EST": 25, "6pm EST": 23}
    hours_off |= {"monday 8pm EST": 1, "10am JST": 1, "20 Uhr CET": 19, "20:00 UTC+2": 18}
    for text, hours in hours_off.items():
        assert read_time(text, zone, now) == (now + hours * 3600, False), text
