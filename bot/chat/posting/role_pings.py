"""The post that tells a server's ping role of an open challenge or a race."""

from bot.chat.pages.options import Options
from bot.chat.pages.roles import ping_page
from bot.chat.posting.posts import Drawn, Kind
from bot.chat.posting.sender import Sender
from render.text import roles
from solitaire.service.addresses import Address, BoardId
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import displays
from solitaire.service.posts.model import Post
from solitaire.service.races.model import card_of
from solitaire.service.races.views import race_view
from solitaire.service.servers.pings import CHALLENGE_PING, RACE_PING
from solitaire.service.servers.settings import settings_of


def ping_kinds(service: Service, sender: Sender) -> dict[str, Kind]:
    """Each waits for the lock of what it tells of, so that it comes below that."""

    async def ping(post: Post, news: str, is_open: bool, above: Address | None) -> Drawn:
        role_id = (await settings_of(service, post.address.guild_id)).ping_role
        guild = sender.client.get_guild(post.address.guild_id)
        is_wanted = is_open and guild and guild.get_role(role_id)
        page = ping_page(role_id, news)
        return Drawn(page, "plain" if is_wanted else "moot", below=above and above.message_id)

    async def challenge(post: Post, _options: Options) -> Drawn:
        async with sender.lock(BoardId(post.id.owner)):
            if (display := await displays.display_of(service, post.id.owner)) is None:
                raise RefusedError(Refusal.NO_SUCH_GAME)
            view = await displays.view_on(service, display)
        news = roles.challenge_news(view.players[0])
        return await ping(post, news, view.status == "invited", display.address)

    async def race(post: Post, _options: Options) -> Drawn:
        async with sender.lock(card_of(post.id.owner)):
            view = await race_view(service, post.id.owner)
        news = roles.race_news(view.caller) if view.caller else ""
        return await ping(post, news, view.status == "open", view.address)

    return {CHALLENGE_PING: Kind(challenge), RACE_PING: Kind(race)}
