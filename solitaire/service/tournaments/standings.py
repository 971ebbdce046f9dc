"""Points and places. They are worked out from the results each time, so none can count twice."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from solitaire.service.players.model import Player
from solitaire.service.tournaments.model import Fixture, FormatKey, Presence, Tournament

_FULL_POINTS: dict[FormatKey, int] = {"cup": 10, "swiss": 1}
_FOR_JOINING_LATE: dict[FormatKey, Fraction] = {"cup": Fraction(), "swiss": Fraction(1, 2)}


class Standing(NamedTuple):
    place: int
    number: int
    player: Player
    presence: Presence
    points: Fraction
    tie_break: Fraction  # races won, or the scores of beaten rivals and half those of tied ones
    home: int
    played: int  # results that count


def _share(own: int | None, other: int | None) -> Fraction:
    """Of the honours between two places."""
    if own is None or (other is not None and other < own):
        return Fraction()
    return Fraction(1, 2) if own == other else Fraction(1)


def points_in(tournament: Tournament, fixture: Fixture, seat: int) -> Fraction:
    """Whoever has a place and no rival with one gets them all."""
    places, full = fixture.places, _FULL_POINTS[tournament.terms.format]
    rivals = [place for n, place in enumerate(places) if n != seat and place]
    if not rivals:
        return Fraction(full if places[seat] else 0)
    return full * sum((_share(places[seat], one) for one in rivals), Fraction()) / len(rivals)


def _results(tournament: Tournament) -> Iterator[tuple[Fixture, int, int]]:
    """Each seat that has a place, with its entrant."""
    for fixture in tournament.fixtures():
        for seat, place in enumerate(fixture.places):
            if place:
                yield fixture, seat, fixture.seats[seat].entrant


def standings(tournament: Tournament) -> list[Standing]:
    """The best first, and equals in the order of joining."""
    entrants, key = tournament.entrants, tournament.terms.format
    points = [_FOR_JOINING_LATE[key] * one.is_late for one in entrants]
    tie_break, home, played = [Fraction()] * len(entrants), [0] * len(entrants), [0] * len(entrants)
    for fixture, seat, number in _results(tournament):
        points[number] += points_in(tournament, fixture, seat)
        home[number] += fixture.seats[seat].home
        played[number] += 1
    for fixture, seat, number in _results(tournament):
        places = fixture.places
        if key == "cup":
            tie_break[number] += places[seat] == 1 and places.count(1) == 1
        elif not fixture.is_bye:
            rival = fixture.seats[1 - seat].entrant
            tie_break[number] += _share(places[seat], places[1 - seat]) * points[rival]
    drawn = {seat.entrant for fixture in tournament.fixtures() for seat in fixture.seats}
    scores = {
        n: (points[n], tie_break[n], home[n])
        for n, one in enumerate(entrants)
        if one.presence != "removed"
        and (n in drawn or (one.presence == "in" and tournament.is_live))
    }
    found: list[Standing] = []
    for rank, n in enumerate(sorted(scores, key=scores.__getitem__, reverse=True), 1):
        place = found[-1].place if found and scores[found[-1].number] == scores[n] else rank
        found.append(
            Standing(place, n, entrants[n].player, entrants[n].presence, *scores[n], played[n])
        )
    return found


def winners(tournament: Tournament) -> list[Player]:
    """First place can be shared, but not won with nothing."""
    table = standings(tournament) if tournament.status == "over" else []
    return [one.player for one in table if one.place == 1 and one.points and one.played]


def champions(tournament: Tournament) -> list[Player]:
    """The winners who get a title. Beating only computers earns none."""
    first = [one for one in winners(tournament) if one.is_person]
    table = standings(tournament) if first else []
    people = [one for one in table if one.player.kind != "computer" and one.played]
    return first if len(people) > 1 else []
