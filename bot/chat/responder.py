"""Answering one interaction within Discord's 3 seconds, whatever came before."""

import asyncio
from contextlib import suppress
from typing import Literal, NamedTuple

import discord

from bot.chat.components import arguments
from bot.chat.pages.page import Page
from render.text.notices import Notice
from solitaire.service.addresses import NO_SERVER, Address


class Shown(NamedTuple):
    """A message that an interaction's token can change, for 15 minutes and with no permission."""

    message_id: int
    webhook: discord.Webhook

    async def delete(self) -> None:
        await self.webhook.delete_message(self.message_id)

    async def edit(self, page: Page) -> None:
        await self.webhook.edit_message(self.message_id, **arguments(page, edit=True))

    async def follow_up(self, page: Page) -> int:
        return (await self.webhook.send(wait=True, **arguments(page))).id


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        # "thinking": a private placeholder waits to be filled. "held": a click was acknowledged.
        self._state: Literal["open", "thinking", "held", "done"] = "open"
        self._turn = asyncio.Lock()
        # What was clicked: a game's own message, a private question about a game, or neither.
        self.source: Literal["board", "prompt", "other"] = "other"

    @property
    def address(self) -> Address:
        return Address(self._interaction.guild_id or NO_SERVER, self._interaction.channel_id or 0)

    @property
    def may_attach(self) -> bool:
        return self._interaction.guild_id is None or self._interaction.app_permissions.attach_files

    @property
    def may_post(self) -> bool:
        allowed = self._interaction.app_permissions
        in_thread = isinstance(self._interaction.channel, discord.Thread)
        may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        return allowed.view_channel and may_send

    async def hold(self, *, thinking: bool = False) -> None:
        """Buy time, unless an answer has gone out. Private, as a refusal may follow."""
        async with self._turn:
            if self._state == "open":
                thinking = thinking or self._interaction.message is None
                await self._interaction.response.defer(ephemeral=thinking, thinking=thinking)
                self._state = "thinking" if thinking else "held"

    async def send(self, page: Page, *, private: bool = True) -> Shown:
        """A new message at the bottom of the channel."""
        interaction = self._interaction
        async with self._turn:
            state = self._state
            if state == "open":
                sent = await interaction.response.send_message(ephemeral=private, **arguments(page))
                self._state = "done"
                return Shown(
                    sent.message_id or (await interaction.original_response()).id,
                    interaction.followup,
                )
            if state == "thinking":
                # A placeholder stays private, so a public answer has to come after it.
                filling = page if private else Page(content=Notice.ON_ITS_WAY.text())
                filled = await interaction.edit_original_response(**arguments(filling, edit=True))
                self._state = "done"
                if private:
                    return Shown(filled.id, interaction.followup)
            message = await interaction.followup.send(
                ephemeral=private, wait=True, **arguments(page)
            )
            if state == "thinking":
                with suppress(discord.HTTPException):
                    await interaction.delete_original_response()
            return Shown(message.id, interaction.followup)

    async def say(self, text: str) -> None:
        await self.send(Page(content=text))

    async def update(self, page: Page) -> Shown:
        """Change the message that was clicked."""
        interaction = self._interaction
        assert interaction.message is not None
        shown = Shown(interaction.message.id, interaction.followup)
        async with self._turn:
            if self._state == "open":
                await interaction.response.edit_message(**arguments(page, edit=True))
                self._state = "held"
            else:
                await interaction.edit_original_response(**arguments(page, edit=True))
        return shown

    async def dismiss(self) -> None:
        """Remove the private message that was clicked."""
        await self.hold()
        with suppress(discord.NotFound):
            await self._interaction.delete_original_response()

    async def open_box(self, box: discord.ui.Modal) -> None:
        async with self._turn:
            if self._state == "open":
                await self._interaction.response.send_modal(box)
                self._state = "done"
                return
        await self.say(Notice.BOX_TOO_LATE.text())
