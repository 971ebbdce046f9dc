"""What a member may do in a channel, for the live table, where no interaction says so."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, cast

import discord
from cachetools import TTLCache

from bot.chat.api import errors
from bot.chat.api.patience import in_time
from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.servers.model import Right

T = TypeVar("T")

_TRUSTED = 60  # seconds
_PATIENCE = 3


class Rights:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client = client
        self._fetched: TTLCache[object, Any] = TTLCache(5000, _TRUSTED, lambda: service.monotonic())

    async def of(self, address: Address, player_id: int) -> Right | None:
        """None if Discord does not say."""
        if not self._client.is_ready():
            return None
        try:
            return await self._ask(address.guild_id, address.channel_id, player_id)
        except errors.DISCORD_ERRORS:
            return None

    async def _ask(self, guild_id: int, channel_id: int, player_id: int) -> Right:
        # The server may be on another process's shard.
        guild = self._client.get_guild(guild_id) or await self._fetch(
            self._client.fetch_guild, guild_id
        )
        if guild is None:
            return Right.NONE
        channel = await self._channel(guild, channel_id)
        if in_thread := isinstance(channel, discord.Thread):
            # Who is in a private thread is not the bot's to know.
            is_open = not (channel.is_private() or channel.locked)
            channel = await self._channel(guild, channel.parent_id) if is_open else None
        if channel is None:
            return Right.NONE
        if (member := await self._fetch(guild.fetch_member, player_id, guild_id)) is None:
            return Right.NONE
        may = channel.permissions_for(member)
        writes = may.send_messages_in_threads if in_thread else may.send_messages
        if not may.view_channel:
            return Right.NONE
        return Right.POST if writes and may.use_application_commands else Right.READ

    async def _channel(
        self, guild: discord.Guild, channel_id: int
    ) -> discord.abc.GuildChannel | discord.Thread | None:
        return guild.get_channel_or_thread(channel_id) or await self._fetch(
            guild.fetch_channel, channel_id
        )

    async def _fetch(
        self, fetch: Callable[[int], Coroutine[Any, Any, T]], its_id: int, guild_id: int = 0
    ) -> T | None:
        """None for what is gone, or hidden from the bot."""
        key = fetch.__name__, its_id, guild_id
        if key in self._fetched:
            return cast(T | None, self._fetched[key])
        try:
            found = await in_time(fetch(its_id), _PATIENCE)
        except (discord.NotFound, discord.Forbidden):
            found = None
        self._fetched[key] = found
        return found
