"""Challenging, calling and joining from the table. The channel sees each as it does from chat."""

from contextlib import suppress

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError, StaleError
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.meeting import around
from solitaire.service.players.model import ANYONE, Player, Request, SignIn
from solitaire.service.races import entering
from solitaire.service.races.model import Terms as RaceTerms
from solitaire.service.races.views import own_race, race_view
from solitaire.service.servers import membership


async def challenge(
    service: Service, sign_in: SignIn, request_id: int, rival_id: int
) -> int | None:
    """Someone who is at the table, or `ANYONE`. Returns the match's id if that began it."""
    request, rival = await _request(service, sign_in, request_id), Player(ANYONE)
    if rival_id != ANYONE:
        # Outside a channel, only those in one Activity can meet.
        found = around.people if request.address else around.companions
        here = {one.id: one for one in await found(service, sign_in)}
        if rival_id not in here:
            raise RefusedError(Refusal.NOT_AT_THE_TABLE)
        await membership.check_member(service, request.guild_id, (rival := here[rival_id]).id)
    elif not request.address:
        raise RefusedError(Refusal.NO_CHANNEL_TO_POST_IN)
    with suppress(StaleError):  # a repeat of the request that began it
        view = await challenges.challenge(service, request, rival, Terms(), join=True)
        return view.id if view.status == "running" else None
    return None


async def call_race(service: Service, sign_in: SignIn, request_id: int, terms: RaceTerms) -> int:
    """If another was quicker with the same wish, that is the race."""
    request = await _request(service, sign_in, request_id)
    try:
        return (await entering.call(service, request, terms)).id
    except RefusedError as refusal:
        other = await entering.race_in(service, request.channel_id)
        if refusal.reason.code != Refusal.RACE_IS_HERE or not other or other.terms != terms:
            raise
    return await join_race(service, sign_in, other.id)


async def join_race(service: Service, sign_in: SignIn, race_id: int) -> int:
    player, race = sign_in.player, await race_view(service, race_id)
    if race.placing_of(player.id):
        return race.id
    await membership.check_member(service, race.address.guild_id if race.address else 0, player.id)
    if all(one.id != race_id for one in await around.races(service, sign_in)):
        raise RefusedError(Refusal.RACE_CLOSED)
    return (await entering.join(service, player, race_id, "table")).id


async def race_again(service: Service, request: Request, race_id: int) -> int:
    old = await own_race(service, request.player.id, race_id)
    if old.address:
        request = await membership.request_at(service, request, old.address)
    elif not old.has_computers:  # as when it was called: they need not share a server
        request = Request(request.id, request.player)
    return (await entering.again(service, request, old.id, "table")).id


async def _request(service: Service, sign_in: SignIn, request_id: int) -> Request:
    request = Request(request_id, sign_in.player)
    if address := await around.channel_of(service, sign_in):
        return await membership.request_at(service, request, address)
    if sign_in.activity:
        return request
    await membership.check_member(service, sign_in.guild_id, sign_in.player.id)
    raise RefusedError(Refusal.NO_CHANNEL_TO_POST_IN)
