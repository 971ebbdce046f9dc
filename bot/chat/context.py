"""One interaction as a handler sees it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import discord

from bot.chat.pages.options import theme_of
from bot.chat.pages.words import tidy_name
from bot.chat.responder import Reply
from render.art.theme import Theme
from solitaire.service.context import Service
from solitaire.service.players.model import NO_SERVER, Player, Request
from solitaire.service.players.preferences import preferences_of

if TYPE_CHECKING:
    from bot.chat.client import SolitaireBot

Interaction = discord.Interaction["SolitaireBot"]


def player_of(user: discord.abc.User) -> Player:
    return Player(user.id, tidy_name(user.display_name))


def request_of(interaction: Interaction) -> Request:
    guild_id, channel_id = interaction.guild_id or NO_SERVER, interaction.channel_id or 0
    return Request(interaction.id, player_of(interaction.user), guild_id, channel_id)


@dataclass
class Visit:
    interaction: Interaction
    request: Request
    reply: Reply
    # What was clicked: a game's own message, a private question about a game, or neither.
    source: Literal["board", "aside", "other"] = "other"
    version: int | None = None  # of the game, as what was clicked showed it

    @property
    def bot(self) -> "SolitaireBot":
        return self.interaction.client

    @property
    def service(self) -> Service:
        return self.bot.service

    @property
    def may_attach(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    @property
    def may_post(self) -> bool:
        allowed = self.interaction.app_permissions
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        return allowed.view_channel and may_send

    async def theme(self) -> Theme | None:
        """The player's own, or None where there is to be no picture."""
        preferences = await preferences_of(self.service, self.request.player.id)
        return theme_of(preferences) if self.may_attach and not preferences.text_only else None
