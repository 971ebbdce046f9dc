"""Writing to a channel without an interaction, which takes permissions."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import discord

from bot.chat import errors
from bot.chat.components import arguments
from bot.chat.pages.page import Page
from solitaire.service.addresses import Address

log = logging.getLogger(__name__)
T = TypeVar("T")

_PATIENCE = 10  # seconds: discord.py would sit out a rate limit of any length


def nonce_of(*parts: object) -> str:
    """For a few minutes Discord drops a second message with the same nonce."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:25]


async def post(
    client: discord.Client, near: Address, page: Page, nonce: str | None = None
) -> Address:
    """A new message in the channel of `near`."""
    channel = client.get_partial_messageable(near.channel_id)
    sent: dict[str, Any] = arguments(page) | {"nonce": nonce}
    message = await _in_time(channel.send(**sent))
    return near._replace(message_id=message.id)


async def edit(client: discord.Client, address: Address, page: Page) -> None:
    await _in_time(_message(client, address).edit(**arguments(page, edit=True)))


async def remove(client: discord.Client, address: Address) -> None:
    """A message that can't be removed does no harm: a click on an old board shows the true one."""
    try:
        if address.message_id:
            await _in_time(_message(client, address).delete())
    except errors.DISCORD_ERRORS as error:
        log.debug("Message %s stays: %s", address.message_id, error)


async def start_thread(client: discord.Client, address: Address, name: str) -> Address:
    message = _message(client, address)
    thread = await _in_time(message.create_thread(name=name, auto_archive_duration=4320))
    return Address(address.guild_id, thread.id)


async def with_pictures_if_allowed(
    client: discord.Client, near: Address, attempt: Callable[[bool], Awaitable[T]]
) -> T:
    """Calls `attempt(pictures)`, and once more without pictures if Discord refuses them."""
    channel = client.get_channel(near.channel_id)
    if (
        isinstance(channel, discord.abc.GuildChannel)
        and channel.guild.me
        and not channel.permissions_for(channel.guild.me).attach_files
    ):
        return await attempt(False)
    try:
        return await attempt(True)
    except discord.Forbidden as error:
        if error.code != errors.MISSING_PERMISSIONS:
            raise
    return await attempt(False)


def _message(client: discord.Client, address: Address) -> discord.PartialMessage:
    assert address.message_id is not None
    channel = client.get_partial_messageable(address.channel_id, guild_id=address.guild_id or None)
    return channel.get_partial_message(address.message_id)


async def _in_time(request: Coroutine[Any, Any, T]) -> T:
    return await asyncio.wait_for(request, _PATIENCE)
