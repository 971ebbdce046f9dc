"""Saying hello in a server that has just added the bot."""

import logging
from datetime import timedelta

import discord

from bot.chat.api import channels, errors
from bot.chat.languages import Languages
from bot.chat.pages.help import hello_page
from bot.chat.recent import Recent
from solitaire.service.addresses import Address
from solitaire.service.context import Service

log = logging.getLogger(__name__)

_NEW_FOR = timedelta(minutes=5)


class Greeting:
    def __init__(self, client: discord.Client, service: Service, languages: Languages) -> None:
        self._client, self._languages = client, languages
        self._greeted = Recent(2 * _NEW_FOR.total_seconds(), service.monotonic)

    async def on_joining(self, guild: discord.Guild) -> None:
        """A server that comes back from an outage can look as if it were new."""
        joined_at = guild.me.joined_at if guild.me else None
        is_new = joined_at is not None and discord.utils.utcnow() - joined_at < _NEW_FOR
        if is_new and guild.id not in self._greeted and (channel := _channel_for(guild)):
            self._greeted.note(guild.id)
            await self.say_hello(Address(guild.id, channel.id))

    async def say_hello(self, near: Address) -> None:
        async with self._languages.for_server(near.guild_id):
            page = hello_page()
        try:
            await channels.post(self._client, near, page, channels.nonce_of("hello", near))
        except errors.DISCORD_ERRORS as error:
            log.info("Could not say hello in server %s: %s", near.guild_id, error)


def _channel_for(guild: discord.Guild) -> discord.TextChannel | None:
    """Where the server greets newcomers, or else the first in which everybody may talk."""

    def may_write(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        allowed = channel.permissions_for(who)
        return allowed.view_channel and allowed.send_messages

    if guild.system_channel and may_write(guild.system_channel, guild.me):
        return guild.system_channel
    usable = [one for one in guild.text_channels if may_write(one, guild.me) and not one.is_news()]
    usable.sort(key=lambda one: not may_write(one, guild.default_role))
    return next(iter(usable), None)
