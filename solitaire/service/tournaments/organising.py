"""What a tournament's caller may do, and so may whoever manages its server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal, NamedTuple

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.players.model import RACERS, Player
from solitaire.service.tournaments import keeping
from solitaire.service.tournaments.cup import race_terms
from solitaire.service.tournaments.entering import admit, check_live
from solitaire.service.tournaments.model import LEAST_PLAYERS, Fixture, Tournament
from solitaire.solver.players.racer import Speed

# For one player's result: the place that they are to have, or one of these.
Ruling = int | Literal["tie", "void", "as played"]


class Organiser(NamedTuple):
    id: int
    manages: int | None = None  # the server in which they have Manage Server


def check_organiser(tournament: Tournament, who: Organiser) -> None:
    if who.id != tournament.caller.id and who.manages != tournament.address.guild_id:
        raise RefusedError(Refusal.ONLY_THE_ORGANISER, rival=tournament.caller.name)


@asynccontextmanager
async def _organising(service: Service, who: Organiser, its_id: int) -> AsyncIterator[Tournament]:
    async with keeping.changing(service, its_id) as tournament:
        check_live(tournament)
        check_organiser(tournament, who)
        yield tournament


async def start(service: Service, who: Organiser, tournament_id: int) -> Tournament:
    """The first round, or the next one, as soon as it is paired."""
    async with _organising(service, who, tournament_id) as tournament:
        if tournament.status == "playing":
            raise RefusedError(Refusal.ROUND_UNDER_WAY)
        least = LEAST_PLAYERS[tournament.terms.format]
        if tournament.status == "open" and len(tournament.active) < least:
            raise RefusedError(Refusal.TOO_FEW_ENTRANTS, least=least)
        tournament.particulars.paused = False
        keeping.take_a_break(tournament, service.now(), 0)
    return tournament


async def pause(service: Service, who: Organiser, tournament_id: int, paused: bool) -> Tournament:
    """A round that is under way goes on."""
    async with _organising(service, who, tournament_id) as tournament:
        if tournament.status != "open" and paused != tournament.particulars.paused:
            tournament.particulars.paused = paused
            if tournament.status == "break":
                keeping.take_a_break(tournament, service.now())
    return tournament


async def end_early(
    service: Service, who: Organiser, tournament_id: int, *, count: bool = False
) -> Tournament:
    """With `count`, a round that is under way is first counted as it stands."""
    async with _organising(service, who, tournament_id) as tournament:
        if count and tournament.status == "playing":
            tournament.particulars.ending = "early"
            keeping.set_deadline(tournament, service.now(), service.now())
        else:
            keeping.end(tournament, "early")
    return tournament


async def stop_repeating(service: Service, who: Organiser, tournament_id: int) -> Tournament:
    async with _organising(service, who, tournament_id) as tournament:
        if appointment := tournament.particulars.appointment:
            appointment.weekly = False
    return tournament


async def remove(service: Service, who: Organiser, tournament_id: int, number: int) -> Tournament:
    """They lose their place, and resign a game that is under way. Their rivals keep all points."""
    async with keeping.changing(service, tournament_id) as tournament:
        check_organiser(tournament, who)
        tournament.entrants[number].presence = "removed"
        if tournament.status == "playing":
            tournament.wake_at = service.now()
    return tournament


async def readmit(service: Service, who: Organiser, tournament_id: int, number: int) -> Tournament:
    """They have their place back, and play the next round if they could join it."""
    async with keeping.changing(service, tournament_id) as tournament:
        check_organiser(tournament, who)
        if (entrant := tournament.entrants[number]).presence == "removed":
            entrant.presence = "left"
            if entrant.player.kind != "deleted":
                with suppress(RefusedError):  # it is full, or too late
                    admit(tournament, entrant.player, number)
    return tournament


async def add_computer(
    service: Service, who: Organiser, tournament_id: int, speed: Speed
) -> Tournament:
    """To a cup. In place of a name, the second of its speed and those after it have a number."""
    racer = next(player_id for player_id, its in RACERS.items() if its == speed)
    async with _organising(service, who, tournament_id) as tournament:
        terms = race_terms(tournament.terms)
        if tournament.terms.format != "cup" or (
            terms.is_simultaneous and len(tournament.active) >= terms.most
        ):
            raise RefusedError(Refusal.NO_ROOM_FOR_COMPUTERS)
        twins = [n for n, one in enumerate(tournament.entrants) if one.player.id == racer]
        resting = next((n for n in twins if tournament.entrants[n].presence == "left"), None)
        admit(tournament, Player(racer, str(len(twins) + 1) if twins else ""), resting)
    return tournament


async def drop_computers(service: Service, who: Organiser, tournament_id: int) -> Tournament:
    async with _organising(service, who, tournament_id) as tournament:
        for entrant in tournament.entrants:
            if entrant.player.kind == "computer":
                entrant.presence = "left"
    return tournament


async def correct(
    service: Service,
    who: Organiser,
    tournament_id: int,
    round_index: int,
    number: int,
    ruling: Ruling,
) -> Tournament:
    """The points of one entrant's fixture, even after the end. Ratings stay as they are."""
    async with keeping.changing(service, tournament_id) as tournament:
        check_organiser(tournament, who)
        fixture = tournament.fixture_of(number, round_index)
        if fixture is None or not fixture.is_over:
            raise RefusedError(Refusal.ROUND_UNDER_WAY)
        places = _ruled(fixture, number, ruling)
        fixture.ruling = None if places == [seat.place for seat in fixture.seats] else places
    return tournament


def _ruled(fixture: Fixture, number: int, ruling: Ruling) -> list[int | None]:
    match ruling:
        case "as played":
            return [seat.place for seat in fixture.seats]
        case "void":
            return [None] * len(fixture.seats)
        case "tie":
            return [1] * len(fixture.seats)
    # The others keep their order. In a match, the rival has whichever place is left.
    own = fixture.seat_of(number)
    before = [1, 1] if len(fixture.seats) == 2 else fixture.places
    others = [place for seat, place in enumerate(before) if place and seat != own]

    def rank(place: int) -> int:
        return 1 + sum(other < place for other in others)

    wanted = 1 + sum(rank(place) < ruling for place in others)
    return [
        wanted if seat == own else place and rank(place) + (rank(place) >= ruling)
        for seat, place in enumerate(before)
    ]
