"""Whether a player is still in a server.

In chat, Discord vouches for that with each interaction. A sign-in at the table outlives it, so all
that a sign-in does in a server comes through here. A game that is under way may be finished.
"""

import asyncio

from solitaire.service.addresses import NO_SERVER, Address
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.displays import display_of
from solitaire.service.players.model import Request, SignIn
from solitaire.service.servers.model import Right

LOOK_AGAIN = 60.0  # seconds


async def check_member(service: Service, guild_id: int, player_id: int) -> None:
    """Before anything that others in the server would see. In doubt it refuses."""
    if guild_id and not (answer := await service.is_member(guild_id, player_id)):
        raise RefusedError(Refusal.MEMBER_UNKNOWN if answer is None else Refusal.NOT_IN_SERVER)


async def was_there(service: Service, guild_id: int, player_id: int) -> bool:
    """A minute ago at most, which will do for looking on. In doubt it refuses."""
    if (
        answer := bool(guild_id) and await service.is_member(guild_id, player_id, LOOK_AGAIN)
    ) is None:
        raise RefusedError(Refusal.MEMBER_UNKNOWN)
    return answer


async def right_in(service: Service, address: Address, player_id: int) -> Right:
    """Likewise."""
    if (right := await service.right_in(address, player_id)) is None:
        raise RefusedError(Refusal.MEMBER_UNKNOWN)
    return right


async def check_game(service: Service, player_id: int, game_id: int) -> None:
    """`check_member`, for the server that a game counts in and the one that shows it.

    Whoever has no seat in it must also be able to read its channel.
    """
    game, display = await service.game(game_id), await display_of(service, game_id)
    await check_member(service, game.guild_id, player_id)
    if display:
        await check_member(service, display.address.guild_id, player_id)
        is_onlooker = display.address.guild_id and game.seat_of(player_id) is None
        if is_onlooker and await right_in(service, display.address, player_id) is Right.NONE:
            raise RefusedError(Refusal.CHANNEL_IS_HIDDEN)


async def until_gone(service: Service, player_id: int, game_id: int) -> None:
    """For as long as someone watches a game. Refuses once they are known to have left."""
    while True:
        await asyncio.sleep(LOOK_AGAIN)
        try:
            await check_game(service, player_id, game_id)
        except RefusedError as refusal:
            if refusal.reason.code != Refusal.MEMBER_UNKNOWN:
                raise


async def request_at(service: Service, request: Request, address: Address) -> Request:
    """As if it had been made in that channel."""
    await check_member(service, address.guild_id, request.player.id)
    if address.guild_id and await right_in(service, address, request.player.id) < Right.POST:
        raise RefusedError(Refusal.NO_CHANNEL_TO_POST_IN)
    return request.at(address)


async def server_of(service: Service, sign_in: SignIn) -> int:
    """For what is played alone: whoever is known to have left goes on, in no server."""
    guild_id = sign_in.guild_id
    if guild_id and await service.is_member(guild_id, sign_in.player.id) is False:
        return NO_SERVER
    return guild_id
