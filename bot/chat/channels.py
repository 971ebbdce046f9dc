"""Writing to a channel without an interaction, which takes permissions."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.chat import errors
from bot.chat.components import arguments
from bot.chat.pages.page import Page

T = TypeVar("T")

_PATIENCE = 10  # seconds: discord.py would sit out a rate limit of any length


def nonce_of(*parts: object) -> str:
    """For a few minutes Discord drops a second message with the same nonce."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:25]


async def post(
    client: discord.Client, channel_id: int, page: Page, nonce: str | None = None
) -> int:
    channel = client.get_partial_messageable(channel_id)
    sent: dict[str, Any] = arguments(page) | {"nonce": nonce}
    return (await asyncio.wait_for(channel.send(**sent), _PATIENCE)).id


async def edit(client: discord.Client, channel_id: int, message_id: int, page: Page) -> None:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await asyncio.wait_for(message.edit(**arguments(page, edit=True)), _PATIENCE)


async def delete(client: discord.Client, channel_id: int, message_id: int) -> None:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await asyncio.wait_for(message.delete(), _PATIENCE)


async def with_pictures_if_allowed(
    client: discord.Client, channel_id: int, attempt: Callable[[bool], Awaitable[T]]
) -> T:
    """Calls `attempt(pictures)`, and once more without pictures if Discord refuses them."""
    channel = client.get_channel(channel_id)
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
