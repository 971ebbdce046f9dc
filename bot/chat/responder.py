"""Answering one interaction within Discord's 3 seconds, whatever came before."""

import asyncio
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import discord

from bot.chat.components import arguments
from bot.chat.pages.page import Page


class Shown(NamedTuple):
    """A message that an interaction's token can change, for 15 minutes and with no permission."""

    message_id: int
    interaction: discord.Interaction
    original: bool

    async def delete(self) -> None:
        if self.original:
            await self.interaction.delete_original_response()
        else:
            await self.interaction.followup.delete_message(self.message_id)

    async def edit(self, page: Page) -> None:
        if self.original:
            await self.interaction.edit_original_response(**arguments(page, edit=True))
        else:
            await self.interaction.followup.edit_message(
                self.message_id, **arguments(page, edit=True)
            )


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        # "thinking": a private placeholder waits to be filled. "held": a click was acknowledged.
        self._state: Literal["open", "thinking", "held", "done"] = "open"
        self._turn = asyncio.Lock()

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
                    sent.message_id or (await interaction.original_response()).id, interaction, True
                )
            if state == "thinking":
                # A placeholder stays private, so a public answer has to come after it.
                filling = page if private else Page(content="Here it comes.")
                filled = await interaction.edit_original_response(**arguments(filling, edit=True))
                self._state = "done"
                if private:
                    return Shown(filled.id, interaction, True)
            message = await interaction.followup.send(
                ephemeral=private, wait=True, **arguments(page)
            )
            if state == "thinking":
                with suppress(discord.HTTPException):
                    await interaction.delete_original_response()
            return Shown(message.id, interaction, False)

    async def say(self, text: str) -> None:
        await self.send(Page(content=text))

    async def update(self, page: Page) -> Shown:
        """Change the message that was clicked."""
        interaction = self._interaction
        assert interaction.message is not None
        shown = Shown(interaction.message.id, interaction, True)
        async with self._turn:
            if self._state == "open":
                await interaction.response.edit_message(**arguments(page, edit=True))
                self._state = "held"
            else:
                await shown.edit(page)
        return shown

    async def dismiss(self) -> None:
        """Remove the private message that was clicked."""
        await self.hold()
        with suppress(discord.NotFound):
            await self._interaction.delete_original_response()

    def shed(self) -> None:
        """Once it is answered, leave of the interaction what a `Shown` needs.

        Each player's last one is kept, and the garbage collector would have to visit it all.
        """
        interaction: Any = self._interaction
        interaction.message = interaction.data = interaction.user = None
        interaction._cs_response = interaction._cs_namespace = None  # they point back at it

    async def open_box(self, box: discord.ui.Modal) -> None:
        async with self._turn:
            if self._state == "open":
                await self._interaction.response.send_modal(box)
                self._state = "done"
                return
        await self.say("That took too long to open. Tap Type again, or use `/move`.")
