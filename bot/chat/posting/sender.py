"""Sending, changing and removing the bot's messages, by a tap's token or through their channel."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.chat.api import channels, errors
from bot.chat.api.places import is_member
from bot.chat.api.tokens import Tokens
from bot.chat.api.uploads import Uploads
from bot.chat.languages import Languages
from bot.chat.pages.options import Options
from bot.chat.pages.page import Page
from bot.chat.posting.scroll import Scroll
from solitaire.service.addresses import Address
from solitaire.service.context import Service

_LOOK_BACK = 50  # messages


class Sender:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self.client, self.languages = client, Languages(client, service)
        self.scroll, self.uploads = Scroll(), Uploads(client, service.monotonic)
        self.tokens = Tokens(service.monotonic)
        self.locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        # Since when each message has been tried in vain, with nothing reaching any channel.
        self.in_vain: dict[Hashable, float] = {}

    def lock(self, key: Hashable) -> asyncio.Lock:
        """Held from reading what a message shows until Discord has it, to keep them in order."""
        return self.locks.setdefault(key, asyncio.Lock())

    def is_visit(self, address: Address) -> bool:
        return not is_member(self.client, address)

    def is_out_of_reach(self, address: Address, *, is_private: bool = False) -> bool:
        """Until somebody taps it."""
        return (is_private or self.is_visit(address)) and address.message_id not in self.tokens

    async def edit(self, address: Address, page: Page, *, is_private: bool = False) -> bool:
        """False if a new message has to take its place. One that is out of reach stays as it is."""
        needs_token = is_private or self.is_visit(address)
        try:
            if await self.tokens.edit(address.message_id, page):
                return True
        except discord.HTTPException as error:
            if needs_token and (errors.is_passing(error) or errors.may_be_the_file(error)):
                raise
        if needs_token:
            return True
        try:
            await channels.edit(self.client, address, page)
        except discord.HTTPException as error:
            if error.code not in errors.SEND_ANEW:
                raise
            return False
        self.in_vain.clear()
        return True

    async def post(self, near: Address, page: Page, nonce: str | None) -> Address:
        address = await channels.post(self.client, near, page, nonce)
        self.in_vain.clear()
        return address

    async def draw_and_post(
        self, near: Address, draw: Callable[[Options], Awaitable[Page]], nonce: str | None = None
    ) -> Address:
        async def attempt(pictures: bool) -> Address:
            return await self.post(near, await draw(Options(pictures)), nonce)

        return await self.uploads.if_allowed(near.channel_id, attempt)

    async def post_below(self, above: Address, page: Page, nonce: str) -> int | None:
        """Where the bot may not post, a recent tap on the message above lets it."""
        if self.is_visit(above):
            return await self.tokens.follow_up(above.message_id, page)
        try:
            return (await self.post(above, page, nonce)).message_id
        except discord.Forbidden as refusal:
            with suppress(discord.HTTPException):
                if message_id := await self.tokens.follow_up(above.message_id, page):
                    return message_id
            raise refusal

    async def find(self, near: Address, is_it: Callable[[list[str]], bool]) -> int | None:
        """A message that went out just before a crash, too long ago for its nonce to help.

        `is_it` is given the texts and custom ids of each of the bot's latest there.
        """
        if self.is_visit(near):
            return None
        with suppress(discord.Forbidden):
            for message in await channels.latest(self.client, near, _LOOK_BACK):
                if message.author == self.client.user and is_it(channels.words_of(message)):
                    return message.id
        return None

    async def remove(self, address: Address, *, is_private: bool = False) -> None:
        with suppress(*errors.DISCORD_ERRORS):
            if await self.tokens.delete(address.message_id):
                return
        if not is_private:
            await channels.remove(self.client, address)
