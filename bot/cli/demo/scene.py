"""The games that are ready when the demo opens, and the addresses that lead to them."""

import json
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import simcord
from discord.utils import time_snowflake, utcnow

from render.text.language import _
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.context import Service
from solitaire.service.games.commands import Accept
from solitaire.service.games.execute import execute
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import Player, Request, SignIn
from solitaire.service.players.preferences import set_preferences
from solitaire.service.players.sign_ins import begin_session
from solitaire.service.solo.start import start_solo


class Scene(NamedTuple):
    """Addresses of the table, each signed in and at a game."""

    solo: str
    alices_match: str
    bobs_match: str

    def meta(self, channel_address: str) -> dict[str, str]:
        links = {
            _("Play Bob"): self.alices_match,
            _("Bob's window"): self.bobs_match,
            _("Channel"): channel_address,
            _("Activity"): "discord.html",
        }
        listed = [{"label": label, "href": href} for label, href in links.items()]
        return {"demo": json.dumps({"links": listed})}


async def set_scene(
    service: Service,
    url: str,
    channel: simcord.ChannelHandle,
    alice: Player,
    bob: Player,
    post_boards: Callable[[], Awaitable[None]],
) -> Scene:
    """The solo game comes last, so that its board is the lowest and `/table` opens it."""
    assert channel.guild
    guild_id = channel.guild.id

    async def address(player: Player, game_id: int) -> str:
        sign_in = SignIn(player, guild_id, game_id, channel.id)
        return f"{url}#session={await begin_session(service, sign_in)}"

    for player in (alice, bob):
        await set_preferences(service, player.id, listed=True)

    first = Request(time_snowflake(utcnow()), alice, guild_id, channel.id)
    # Relaxed, or it would be forfeited before anyone had looked at it.
    match = await challenges.challenge(service, first, bob, Terms("relaxed"))
    await execute(service, bob, match.id, Accept())
    await post_boards()  # boards that are due together come in any order
    solo = await start_solo(
        service, first._replace(id=first.id + 1), SOLO_VARIANTS["klondike"], None, private=False
    )
    await post_boards()
    return Scene(
        await address(alice, solo.id),
        await address(alice, match.id),
        await address(bob, match.id),
    )
