"""Keeping each game to one message, and that message true."""

import asyncio
import logging
from collections import OrderedDict
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.chat import channels, errors
from bot.chat.components import arguments
from bot.chat.context import Visit
from bot.chat.easel import paint
from bot.chat.pages.board import game_page
from bot.chat.pages.options import Look
from bot.chat.pages.page import Page
from bot.chat.pages.prompts import elsewhere_page
from bot.chat.responder import Shown
from bot.chat.scroll import Traffic
from solitaire.rules.moves import DRAW
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, WorkerFailedError
from solitaire.service.games import timeouts
from solitaire.service.games.model import Game, Place

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * 60
_TOKENS = 2000


class Boards:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self.traffic = Traffic()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # A private board can be removed only through the interaction that last showed it.
        self._shown: OrderedDict[int, tuple[float, Shown]] = OrderedDict()

    def lock(self, game_id: int) -> asyncio.Lock:
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def page(self, game: Game, look: Look) -> Page:
        """A board is made in a process: in a thread it would share one core with the event loop."""
        make = partial(game_page, game, look, self._service.now())
        if game.status == "running":
            try:
                async with asyncio.timeout(3):
                    return await self._service.workers.quick.run(make)
            except (BusyError, WorkerFailedError, TimeoutError) as error:
                # The move may be stored already, so this must not end in "nothing was changed".
                log.warning("A worker failed to draw, so a thread stands in: %s", error)
        return await paint(make)

    async def show(
        self, visit: Visit, game: Game, look: Look | None = None, *, anew: bool = False
    ) -> None:
        """Answer with the game: in place if its message was clicked, and else at the bottom."""
        request = visit.request
        if game.kind == "match" and game.place.channel_id != request.channel_id:
            await visit.reply.send(elsewhere_page(game))
            return
        page = await self.page(game, (look or Look())._replace(pictures=visit.may_attach))
        in_place = visit.source == "board" and not anew and not self._should_come_down(visit, game)
        try:
            shown = await self._answer(visit, page, in_place, game.details.private)
        except errors.DISCORD_ERRORS:
            # The move is stored, so the channel should see it even if this answer is lost.
            if not game.details.private:
                await timeouts.owe_redraw(self._service, game.id)
            raise
        await self._settle(game, Place(request.guild_id, request.channel_id, shown.message_id))
        self._remember(game, shown)
        if visit.source == "aside":
            await visit.reply.dismiss()
        await self._drop_old_reminder(game)

    def _should_come_down(self, visit: Visit, game: Game) -> bool:
        """Only as the turn changes hands: within one, the buttons must stay under the thumb."""
        return (
            game.kind == "match"
            and not game.against_computer
            and game.version != visit.version
            and bool(
                game.recent and game.recent[-1].move == DRAW and game.details.line.last != "undo"
            )
            and self.traffic.has_buried(game.place.channel_id, game.place.message_id)
        )

    @staticmethod
    async def _answer(visit: Visit, page: Page, in_place: bool, private: bool) -> Shown:
        if in_place:
            try:
                return await visit.reply.update(page)
            except discord.HTTPException as error:
                if error.code not in errors.SEND_ANEW:
                    raise
        elif visit.source == "aside":
            # An aside can be removed only if it is what the interaction answered with.
            await visit.reply.hold()
        return await visit.reply.send(page, private=private)

    async def redraw(self, game: Game, *, anew: bool = False) -> None:
        """Bring a public game's message up to date without an interaction."""
        place = game.place

        async def attempt(pictures: bool) -> int:
            page = await self.page(game, Look(pictures=pictures))
            if place.message_id and not anew:
                try:
                    await self._edit(game, place.message_id, page)
                    return place.message_id
                except discord.HTTPException as error:
                    if error.code not in errors.SEND_ANEW:
                        raise
                    if game.status not in ("running", "over"):
                        return place.message_id
            nonce = channels.nonce_of("board", game.id, game.version, place)
            return await channels.post(self._client, place.channel_id, page, nonce)

        message_id = await channels.with_pictures_if_allowed(
            self._client, place.channel_id, attempt
        )
        await self._settle(game, place._replace(message_id=message_id))

    async def _edit(self, game: Game, message_id: int, page: Page) -> None:
        if shown := self._token_for(game):
            with suppress(discord.HTTPException):
                await shown.edit(page)
                return
        await channels.edit(self._client, game.place.channel_id, message_id, page)

    async def post_beside(self, game: Game, page: Page, nonce: str) -> int:
        """A new message in the game's channel. A recent click's token needs no permission."""
        try:
            return await channels.post(self._client, game.place.channel_id, page, nonce)
        except discord.Forbidden:
            if shown := self._token_for(game):
                with suppress(discord.HTTPException):
                    return (await shown.interaction.followup.send(wait=True, **arguments(page))).id
            raise

    async def move_to_thread(self, game: Game, thread_id: int) -> None:
        """The challenge stays where it is, as the thread's first message."""

        async def attempt(pictures: bool) -> int:
            page = await self.page(game, Look(pictures=pictures))
            return await channels.post(self._client, thread_id, page)

        message_id = await channels.with_pictures_if_allowed(self._client, thread_id, attempt)
        game.place = game.place._replace(message_id=None)
        await self._settle(game, Place(game.place.guild_id, thread_id, message_id))

    async def _settle(self, game: Game, place: Place) -> None:
        """Note where the message now is, and remove the one that it replaces."""
        old, shown = game.place, self._token_for(game)
        if game.kind == "match":
            self.traffic.watch(place.channel_id)
        if place == old:
            return
        async with self._service.store.write() as tables:
            await tables.games.set_place(game.id, place)
        game.place = place
        if old.message_id is None:
            return
        if shown:
            with suppress(*errors.DISCORD_ERRORS):
                await shown.delete()
                return
        if not game.details.private:
            await self.delete(old.channel_id, old.message_id)

    async def delete(self, channel_id: int, message_id: int) -> None:
        """A board that can't be removed does no harm: a click on it shows the true one."""
        try:
            await channels.delete(self._client, channel_id, message_id)
        except errors.DISCORD_ERRORS as error:
            log.debug("Message %s stays: %s", message_id, error)

    async def _drop_old_reminder(self, game: Game) -> None:
        timer, reminder_id = game.details.timer, game.details.outbox.reminder_id
        if reminder_id and not (game.status == "running" and timer and timer.pinged):
            await self.delete(game.place.channel_id, reminder_id)
            await timeouts.forget_reminder(self._service, game.id)

    def _remember(self, game: Game, shown: Shown) -> None:
        now = self._service.now()
        self._shown.pop(game.id, None)
        if game.status != "over" or game.details.private:
            self._shown[game.id] = (now + _TOKEN_SECONDS, shown)
        while self._shown and (
            len(self._shown) > _TOKENS or next(iter(self._shown.values()))[0] < now
        ):
            self._shown.popitem(last=False)

    def _token_for(self, game: Game) -> Shown | None:
        until, shown = self._shown.get(game.id, (0, None))
        fits = shown and shown.message_id == game.place.message_id and until > self._service.now()
        return shown if fits else None
