"""Answering one interaction within Discord's 3 seconds, whatever came before."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import discord

from bot.chat.api.components import arguments
from bot.chat.api.errors import ANSWER_LOST, NoticeError
from bot.chat.api.patience import in_time
from bot.chat.api.places import address_of
from bot.chat.api.tokens import Shown
from bot.chat.api.uploads import Uploads
from bot.chat.pages.page import File, Item, Page, Picture, Text
from render.text.markup import small
from render.text.notices import Notice

log = logging.getLogger(__name__)

PATIENCE = 30.0  # seconds for an answer, which may carry a large file

# Makes the page to send if Discord refuses the pictures of the first.
Instead = Callable[[], Awaitable[Page]]


class Responder:
    def __init__(self, interaction: discord.Interaction, uploads: Uploads) -> None:
        self.interaction, self._uploads = interaction, uploads
        # "thinking": a private placeholder waits to be filled. "held": a click was acknowledged.
        # "announced": the placeholder says that a public answer follows, and goes once one has.
        self._state: Literal["open", "thinking", "announced", "held", "done"] = "open"
        self._lock = asyncio.Lock()
        self._lost: discord.NotFound | None = None
        # What was clicked: a game's own message, a private question about a game, or neither.
        self.source: Literal["board", "prompt", "other"] = "other"
        self.address = address_of(interaction)
        self.is_visit = self.address.is_visit
        self._was_hidden = False

    @property
    def is_hidden(self) -> bool:
        """Whether Discord makes public answers private: known beforehand, or seen to happen."""
        interaction = self.interaction
        is_external = bool(interaction.guild_id) and not interaction.is_guild_integration()
        return self._was_hidden or (
            self.is_visit and is_external and not interaction.permissions.use_external_apps
        )

    @property
    def may_attach(self) -> bool:
        if self._uploads.are_refused(self.address.channel_id):
            return False
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    @property
    def may_post(self) -> bool:
        allowed = self.interaction.app_permissions
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        return allowed.view_channel and may_send

    async def hold(self, *, thinking: bool = False) -> None:
        """Buy time, unless an answer has gone out. Private, as a refusal may follow."""
        await in_time(self._hold(thinking or self.interaction.message is None), PATIENCE)

    async def send(
        self, page: Page, *, private: bool = True, instead: Instead | None = None
    ) -> Shown:
        """A new message at the bottom of the channel."""
        shown = await self._deliver(partial(self._send, private=private), page, instead)
        self._was_hidden |= shown.is_private and not private
        return shown

    async def say(self, text: str) -> None:
        await self.send(Page(content=text))

    async def update(self, page: Page, *, instead: Instead | None = None) -> Shown:
        """Change the message that was clicked."""
        return await self._deliver(self._update, page, instead)

    async def dismiss(self) -> None:
        """Remove the private message that was clicked."""
        await self.hold()
        with suppress(discord.NotFound):
            async with self._turn():
                await in_time(self.interaction.delete_original_response())

    async def open_box(self, box: discord.ui.Modal) -> None:
        async with self._turn():
            if self._state == "open":
                await in_time(self.interaction.response.send_modal(box))
                self._state = "done"
                return
        await self.say(Notice.BOX_TOO_LATE.text())

    async def launch_activity(self) -> bool:
        """False if Discord refuses, or if it is too late: a launch can't be deferred."""
        async with self._turn():
            if self._state != "open":
                return False
            try:
                await in_time(self.interaction.response.launch_activity())
            except discord.HTTPException as error:
                if error.code in ANSWER_LOST:
                    raise
                log.warning("Discord did not launch the Activity: %s", error)
                return False
            self._state = "done"
            return True

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """One request at a time, and none with a token that Discord has said it does not know."""
        async with self._lock:
            if self._lost:
                raise self._lost
            try:
                yield
            except discord.NotFound as error:
                self._lost = error if error.code in ANSWER_LOST else None
                raise

    async def _deliver(
        self, way: Callable[[Page], Coroutine[Any, Any, Shown]], page: Page, instead: Instead | None
    ) -> Shown:
        async def attempt(files: bool) -> Shown:
            chosen = page if files else await instead() if instead else _without_files(page)
            return await in_time(way(chosen), PATIENCE)

        if not page.files:
            return await attempt(True)
        return await self._uploads.try_with(self.address.channel_id, attempt)

    async def _hold(self, thinking: bool) -> None:
        async with self._turn():
            if self._state == "open":
                await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
                self._state = "thinking" if thinking else "held"

    async def _send(self, page: Page, *, private: bool) -> Shown:
        interaction = self.interaction
        async with self._turn():
            if self._state == "open":
                sent = await interaction.response.send_message(ephemeral=private, **arguments(page))
                self._state = "done"
                return Shown(
                    sent.message_id or (await interaction.original_response()).id,
                    interaction.followup,
                    sent.is_ephemeral(),
                )
            if self._state == "thinking":
                # A placeholder stays private, so a public answer has to come after it.
                filling = page if private else Page(content=Notice.ON_ITS_WAY.text())
                filled = await interaction.edit_original_response(**arguments(filling, edit=True))
                self._state = "done" if private else "announced"
                if private:
                    return Shown(filled.id, interaction.followup, True)
            message = await interaction.followup.send(
                ephemeral=private, wait=True, **arguments(page)
            )
            if self._state == "announced":
                self._state = "done"
                with suppress(discord.HTTPException):
                    await interaction.delete_original_response()
            return Shown(message.id, interaction.followup, message.flags.ephemeral, False)

    async def _update(self, page: Page) -> Shown:
        interaction = self.interaction
        assert interaction.message is not None
        async with self._turn():
            if self._state == "open":
                await interaction.response.edit_message(**arguments(page, edit=True))
                self._state = "held"
            else:
                await interaction.edit_original_response(**arguments(page, edit=True))
        return Shown(
            interaction.message.id, interaction.followup, interaction.message.flags.ephemeral
        )


def _without_files(page: Page) -> Page:
    if any(isinstance(item, File) for item in page.items):
        raise NoticeError(Notice.NO_FILES.text())
    note = Text(small(Notice.NO_PICTURE.text()))
    items: list[Item] = [note if isinstance(item, Picture) else item for item in page.items]
    return replace(page, items=items, files={})
