"""Which tournaments a player sees away from their cards."""

from solitaire.service.context import Service
from solitaire.service.instants import HOUR
from solitaire.service.players.model import SignIn
from solitaire.service.servers import membership
from solitaire.service.tournaments.model import Tournament

_STILL_NEWS = HOUR  # after the end


async def concerning(service: Service, sign_in: SignIn) -> list[Tournament]:
    """Their own, and those of the channel that they came from: they may not see any other."""
    if sign_in.player.kind != "member":
        return []
    async with service.store.read() as tables:
        own = await tables.tournaments.of_player(sign_in.player.id, live=True)
        own += (await tables.tournaments.of_player(sign_in.player.id, live=False))[-1:]
        here = await tables.tournaments.live_in(sign_in.guild_id, sign_in.channel_id or 0)
        found = [await tables.tournaments.get(one) for one in dict.fromkeys(own + here)]
    is_there = not {*here} - {*own} or await membership.server_of(service, sign_in)
    since = service.now() - _STILL_NEWS
    return [
        one
        for one in found
        if one and (is_there or one.id in own)
        if one.is_live or (one.status == "over" and one.particulars.ended_at > since)
    ]
