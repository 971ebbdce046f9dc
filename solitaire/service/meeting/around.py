"""What someone at the table may see of others: of their server, and of their Activity.

A match or a race is shown only to those who can read its channel. Each of these refuses if Discord
does not say just now.
"""

import asyncio

from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.games.views import GameView, view_for
from solitaire.service.players.model import Player, SignIn
from solitaire.service.races.views import RaceView, race_view
from solitaire.service.servers import membership
from solitaire.service.servers.model import Right

MOST_PEOPLE = 24
_MOST_MATCHES = 20


async def server_of(service: Service, sign_in: SignIn) -> int:
    """0 for someone who has left it."""
    is_there = await membership.was_there(service, sign_in.guild_id, sign_in.player.id)
    return sign_in.guild_id if is_there else 0


async def channel_of(service: Service, sign_in: SignIn) -> Address | None:
    """Where their challenges and races are posted, if they may post there."""
    if sign_in.channel_id is None or not await server_of(service, sign_in):
        return None
    address = Address(sign_in.guild_id, sign_in.channel_id)
    right = await membership.right_in(service, address, sign_in.player.id)
    return address if right is Right.POST else None


async def companions(service: Service, sign_in: SignIn) -> list[Player]:
    """The others in their Activity."""
    if not sign_in.activity:
        return []
    async with service.store.read() as tables:
        found = await tables.meeting.in_activity(sign_in.activity, service.now())
    return _others(found, sign_in)


async def people(service: Service, sign_in: SignIn) -> list[Player]:
    """Their companions, and then those who are listed in their server."""
    near, listed = await companions(service, sign_in), []
    if guild_id := await server_of(service, sign_in):
        async with service.store.read() as tables:
            listed = _others(await tables.meeting.listed(guild_id, service.now()), sign_in)
    listed = [one for one in listed if one.id not in {other.id for other in near}]
    asked = (service.is_member(guild_id, one.id, membership.LOOK_AGAIN) for one in listed)
    answers = await asyncio.gather(*asked)
    return near + [one for one, is_there in zip(listed, answers, strict=True) if is_there]


def _others(found: list[Player], sign_in: SignIn) -> list[Player]:
    others = (one for one in found if one.id != sign_in.player.id)
    return sorted(others, key=lambda one: (one.name.casefold(), one.id))[:MOST_PEOPLE]


async def matches(service: Service, sign_in: SignIn, status: str) -> list[GameView]:
    """Those of other people, as an onlooker sees them."""
    if not (guild_id := await server_of(service, sign_in)):
        return []
    async with service.store.read() as tables:
        if not (ids := await tables.meeting.matches(guild_id, status, _MOST_MATCHES)):
            return []
        games, addresses = await tables.games.several(ids), await tables.displays.addresses(ids)
    views = (view_for(game, sign_in.player.id, service.now()) for game in reversed(games))
    return [
        view
        for view in views
        if view.seat is None and view.status == status and not view.private
        if await _may_read(service, sign_in, addresses.get(view.board))
    ]


async def races(service: Service, sign_in: SignIn) -> list[RaceView]:
    """Those that are live in their server's channels, or open among their companions."""
    guild_id = await server_of(service, sign_in)
    near = [sign_in.player, *await companions(service, sign_in)] if sign_in.activity else []
    async with service.store.read() as tables:
        posted = await tables.meeting.races(guild_id) if guild_id else []
        theirs = {one for player in near for one in await tables.races.live_of(player.id)}
    found = [await race_view(service, one) for one in sorted(theirs.union(posted))]
    return [
        race
        for race in found
        if (race.address is None and race.status == "open")
        or (race.id in posted and await _may_read(service, sign_in, race.address))
    ]


async def _may_read(service: Service, sign_in: SignIn, address: Address | None) -> bool:
    if address is None or address.guild_id != sign_in.guild_id:
        return False
    return await membership.right_in(service, address, sign_in.player.id) >= Right.READ
