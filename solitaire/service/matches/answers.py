"""Accepting, declining and withdrawing a challenge."""

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError, StaleError
from solitaire.service.games import commands, steps
from solitaire.service.games.model import Change, Game, Seat, Status
from solitaire.service.games.start import admit
from solitaire.service.players.model import ANYONE, Player


async def answer(service: Service, change: Change, actor: Player, command: commands.Answer) -> None:
    game = change.game
    seat, host = game.seat_of(actor.id), game.kind.inviter
    _check_open(game, seat)
    if isinstance(command, commands.Withdraw):
        if seat != host:
            raise RefusedError(Refusal.ONLY_CHALLENGER_WITHDRAWS)
        close(change, "withdrawn")
    elif seat == host:
        raise RefusedError(Refusal.OWN_CHALLENGE)
    elif isinstance(command, commands.Decline) and seat is not None:
        close(change, "declined")
    elif isinstance(command, commands.Accept) and game.players[1 - host].id in (actor.id, ANYONE):
        game.seats[1 - host] = Seat(await admit(service, actor), touched_at=service.clock())
        async with service.store.read() as tables:
            tallies = await tables.results.tallies(actor.id)
        game.details.newcomer |= all(tally.key != game.tally_key for tally in tallies)
        steps.deal_out(change, game.deal)
    else:
        raise RefusedError(Refusal.CHALLENGE_FOR_ANOTHER)


def _check_open(game: Game, seat: int | None) -> None:
    if game.status == "invited":
        return
    if seat is not None:
        raise StaleError
    was_accepted = game.status in ("running", "over")
    raise RefusedError(Refusal.ACCEPTED_FIRST if was_accepted else Refusal.CHALLENGE_CLOSED)


def close(change: Change, status: Status) -> None:
    game = change.game
    change.log("end", None)
    game.status = status
    game.seats = [seat._replace(status="left") for seat in game.seats]
