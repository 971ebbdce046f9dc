"""What reaches tournaments from outside: downtime, a lost channel, a player's deletion."""

from collections.abc import Callable

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.players.model import DELETED, Player
from solitaire.service.ports import Tables
from solitaire.service.tournaments import keeping
from solitaire.service.tournaments.course import format_of
from solitaire.service.tournaments.model import BREAK, LONGEST_PAUSE, ROUND_CALL


async def credit(service: Service, shards: Shards, down_since: Callable[[int], int]) -> None:
    """Move deadlines by the time that was lost. Safe to do twice."""
    for tournament_id in await _live(service, shards):
        async with keeping.changing(service, tournament_id) as tournament:
            particulars, now = tournament.particulars, service.now()
            since = max(down_since(tournament.address.guild_id), particulars.counted_from)
            deadline = particulars.deadline
            if tournament.status == "open" and particulars.appointment:
                # People keep their appointment, so it moves only if the bot has missed it.
                deadline = now + BREAK if since < deadline <= now else deadline
            else:
                deadline += max(0, now - since)
            keeping.set_deadline(tournament, deadline, now)


async def pull_in(service: Service, shards: Shards) -> None:
    """After the clock was set back, leave nothing further off than it can be."""
    for tournament_id in await _live(service, shards):
        async with keeping.changing(service, tournament_id) as tournament:
            particulars, now = tournament.particulars, service.now()
            if tournament.status == "open" and particulars.appointment:
                wait = particulars.deadline - now
            elif tournament.status == "open":
                wait = tournament.terms.open_for
            elif tournament.status == "break":
                wait = LONGEST_PAUSE if particulars.paused else BREAK
            else:
                wait = format_of(service, tournament).round_seconds
            keeping.set_deadline(tournament, min(particulars.deadline, now + wait), now)
            tournament.wake_at = now


async def _live(service: Service, shards: Shards) -> list[int]:
    async with service.store.read() as tables:
        return await tables.tournaments.live(shards)


async def lose_channel(service: Service, tournament_id: int) -> None:
    """Nobody can be called to a round any more, so one that is under way is its last."""
    async with service.store.write() as tables:
        tournament = await keeping.locked(tables, tournament_id)
        if not tournament.is_live or tournament.particulars.ending:
            return  # saving it would have its card tried again
        if appointment := tournament.particulars.appointment:
            appointment.weekly = False
        tournament.particulars.ending = "channel lost"
        if tournament.status != "playing":
            keeping.end(tournament, "channel lost")
        await keeping.save(tables, tournament, service.now())


async def note_event(service: Service, tournament_id: int, event_id: int) -> int | None:
    """Returns what was noted before."""
    async with keeping.changing(service, tournament_id) as tournament:
        appointment = tournament.particulars.appointment
        assert appointment is not None
        before, appointment.event_id = appointment.event_id, event_id
    return before


async def leave_tournaments(tables: Tables, player_id: int, now: int) -> None:
    """As their data is deleted: their results stay, with no name, and another is the caller."""
    for tournament_id in await tables.tournaments.of_player(player_id):
        tournament = await keeping.locked(tables, tournament_id)
        for entrant in tournament.entrants:
            if entrant.player.id == player_id:
                entrant.player = Player(DELETED)
                entrant.presence = "removed" if entrant.presence == "removed" else "left"
        if tournament.caller.id == player_id:
            heirs = (
                one for one in tournament.players if one.kind == "member" and tournament.is_live
            )
            tournament.caller = next(heirs, Player(DELETED))
        if tournament.is_live:
            tournament.wake_at = now
        await keeping.save(tables, tournament, now)
        await tables.posts.redraw(ROUND_CALL, [tournament_id], now)
