"""Writing to a channel without an interaction, which takes permissions."""

import hashlib
import logging
from typing import Any

import discord

from bot.chat.api import errors
from bot.chat.api.components import arguments
from bot.chat.api.patience import in_time
from bot.chat.api.places import is_member
from bot.chat.pages.page import Page
from solitaire.service.addresses import NO_SERVER, Address

log = logging.getLogger(__name__)


def nonce_of(*parts: object) -> str:
    """For a few minutes Discord drops a second message with the same nonce."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:25]


async def post(
    client: discord.Client, near: Address, page: Page, nonce: str | None = None
) -> Address:
    """A new message in the channel of `near`."""
    channel = client.get_partial_messageable(near.channel_id)
    sent: dict[str, Any] = arguments(page) | {"nonce": nonce}
    message = await in_time(channel.send(**sent))
    return near._replace(message_id=message.id)


async def write_to(
    client: discord.Client, user_id: int, page: Page, nonce: str | None = None
) -> None:
    """A direct message."""
    direct = await in_time(client.create_dm(discord.Object(user_id)))
    await post(client, Address(NO_SERVER, direct.id), page, nonce)


async def edit(client: discord.Client, address: Address, page: Page) -> None:
    await in_time(_message(client, address).edit(**arguments(page, edit=True)))


async def delete(client: discord.Client, address: Address) -> None:
    await in_time(_message(client, address).delete())


async def remove(client: discord.Client, address: Address) -> None:
    """A message that can't be removed does no harm: a click on an old board shows the true one."""
    try:
        if address.message_id and is_member(client, address):
            await delete(client, address)
    except errors.DISCORD_ERRORS as error:
        log.debug("Message %s stays: %s", address.message_id, error)


async def start_thread(client: discord.Client, address: Address, name: str) -> Address:
    message = _message(client, address)
    thread = await in_time(message.create_thread(name=name, auto_archive_duration=4320))
    return Address(address.guild_id, thread.id)


async def latest(client: discord.Client, near: Address, limit: int) -> list[discord.Message]:
    async def read() -> list[discord.Message]:
        channel = client.get_partial_messageable(near.channel_id)
        return [message async for message in channel.history(limit=limit)]

    return await in_time(read())


def words_of(message: discord.Message) -> list[str]:
    """As `Page.words` has them."""
    words = [message.content]
    for item in message.components:
        if isinstance(item, discord.TextDisplay):
            words.append(item.content)
        elif isinstance(item, discord.ActionRow):
            words += (control.custom_id or "" for control in item.children)
    return words


def _message(client: discord.Client, address: Address) -> discord.PartialMessage:
    assert address.message_id is not None
    channel = client.get_partial_messageable(address.channel_id, guild_id=address.guild_id or None)
    return channel.get_partial_message(address.message_id)
