"""The role that hears of open challenges and races, for when nobody is around."""

from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.players.model import Request
from solitaire.service.posts.model import Post, PostId

CHALLENGE_PING, RACE_PING = "role challenge", "role race"  # kinds of post


async def ping_role(service: Service, kind: str, request: Request) -> None:
    """Once what was requested is stored."""
    if (address := request.address) and address.guild_id:
        now = service.now()
        async with service.store.write() as tables:
            if await tables.servers.spend_ping(address.guild_id, now, limits.ROLE_PING_PAUSE):
                await tables.posts.add(Post(PostId(kind, request.id), address), now)
