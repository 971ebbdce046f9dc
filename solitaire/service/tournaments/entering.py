"""How a tournament comes about: calling one, joining, leaving, and Again."""

from collections.abc import Sequence

from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.players.model import Player, Request
from solitaire.service.ports import Tables
from solitaire.service.tournaments import keeping
from solitaire.service.tournaments.model import (
    MOST_PLAYERS,
    Appointment,
    Entrant,
    Particulars,
    Terms,
    Tournament,
)


async def call(
    service: Service, request: Request, terms: Terms, appointment: Appointment | None = None
) -> Tournament:
    """Its caller is its first entrant. A repeat of the request gets the same one."""
    service.spend(limits.NEW_GAMES, request.player.id)
    async with service.store.write() as tables:
        await _add(tables, request, terms, appointment, (), service.now())
    return await keeping.get(service, request.id)


async def _add(
    tables: Tables,
    request: Request,
    terms: Terms,
    appointment: Appointment | None,
    computers: Sequence[Player],
    now: int,
) -> None:
    assert request.address is not None
    deadline = appointment.at if appointment else now + terms.open_for
    tournament = Tournament(
        request.id,
        "open",
        request.address,
        request.player,
        now,
        [Entrant(player) for player in (request.player, *computers)],
        Particulars(terms, deadline, now, appointment),
        wake_at=deadline,
    )
    is_new = await tables.tournaments.add(tournament, limits.TOURNAMENTS)
    if not is_new and await tables.tournaments.get(request.id) is None:
        raise RefusedError(Refusal.TOO_MANY_TOURNAMENTS, most=limits.TOURNAMENTS)


async def again(service: Service, request: Request, tournament_id: int) -> Tournament:
    """Another on the same terms, with the same computers. If one has followed it, join that."""
    service.spend(limits.NEW_GAMES, request.player.id)
    async with service.store.write() as tables:
        old, now = await keeping.locked(tables, tournament_id), service.now()
        sequel = await tables.tournaments.get(old.particulars.next_id or 0, lock=True)
        if sequel and sequel.is_live:
            if sequel.number_of(request.player.id) not in sequel.active:
                _enter(sequel, request.player)
                await keeping.save(tables, sequel, now)
            return sequel
        computers = [player for player in old.players if player.kind == "computer"]
        del computers[MOST_PLAYERS[old.terms.format] - 1 :]
        await _add(tables, request, old.terms, None, computers, now)
        old.particulars.next_id = request.id
        await keeping.save(tables, old, now)
    return await keeping.get(service, request.id)


async def join(service: Service, player: Player, tournament_id: int) -> Tournament:
    """From the next round on. Whoever was absent or has left may come back until the last."""
    async with keeping.changing(service, tournament_id) as tournament:
        _enter(tournament, player)
    return tournament


def _enter(tournament: Tournament, player: Player) -> None:
    check_live(tournament)
    number = tournament.number_of(player.id)
    if number in tournament.active:
        raise RefusedError(Refusal.ALREADY_ENTERED)
    if number is not None and tournament.entrants[number].presence == "removed":
        raise RefusedError(Refusal.REMOVED_FROM_TOURNAMENT)
    admit(tournament, player, number)


def admit(tournament: Tournament, player: Player, number: int | None) -> None:
    """With a number, they have been in it before."""
    if not tournament.is_open_to(number):
        raise RefusedError(Refusal.ENTRIES_CLOSED)
    if len(tournament.active) >= (most := MOST_PLAYERS[tournament.terms.format]):
        raise RefusedError(Refusal.TOURNAMENT_FULL, most=most)
    if number is None:
        tournament.entrants.append(entrant := Entrant(player))
    else:
        entrant = tournament.entrants[number]
    entrant.presence = "in"
    if not tournament.has_played(number):
        entrant.is_late = bool(tournament.rounds)


async def leave(service: Service, player_id: int, tournament_id: int) -> Tournament:
    """From the next round on, so that a slip of the thumb loses no game."""
    async with keeping.changing(service, tournament_id) as tournament:
        check_live(tournament)
        number = tournament.number_of(player_id)
        if number is None or number not in tournament.active:
            raise RefusedError(Refusal.NOT_ENTERED)
        tournament.entrants[number].presence = "left"
    return tournament


def check_live(tournament: Tournament) -> None:
    if not tournament.is_live:
        raise RefusedError(Refusal.TOURNAMENT_OVER)
