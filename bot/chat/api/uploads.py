"""Doing without pictures where Discord refuses them."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.api import errors
from bot.chat.recent import Recent

log = logging.getLogger(__name__)
T = TypeVar("T")

_PAUSE = 600  # seconds without pictures, so that not every move earns a refusal


class Uploads:
    def __init__(self, client: discord.Client, monotonic: Callable[[], float]) -> None:
        self._client, self._refused = client, Recent(_PAUSE, monotonic)

    def are_refused(self, channel_id: int) -> bool:
        return channel_id in self._refused

    async def try_with(self, channel_id: int, attempt: Callable[[bool], Awaitable[T]]) -> T:
        """Calls `attempt(pictures)`, and once more without pictures if Discord refuses them."""
        try:
            return await attempt(True)
        except discord.HTTPException as error:
            if not errors.may_be_the_file(error):
                raise
            refusal = error
        result = await attempt(False)
        # Only now is it sure that the picture was the cause. A permission can be looked up.
        if refusal.code != errors.MISSING_PERMISSIONS:
            log.warning("Discord refused a picture in channel %s: %s", channel_id, refusal)
            self._refused.note(channel_id)
        return result

    async def if_allowed(self, channel_id: int, attempt: Callable[[bool], Awaitable[T]]) -> T:
        """The same without an interaction, which would have told the permissions."""
        channel = self._client.get_channel(channel_id)
        if self.are_refused(channel_id) or (
            isinstance(channel, discord.abc.GuildChannel)
            and channel.guild.me
            and not channel.permissions_for(channel.guild.me).attach_files
        ):
            return await attempt(False)
        return await self.try_with(channel_id, attempt)
