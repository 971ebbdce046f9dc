"""Keeping each game to one message, and answering interactions with it."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.chat.answering.responder import Instead, Responder
from bot.chat.api import channels, errors
from bot.chat.api.places import is_member
from bot.chat.api.tokens import Shown, Tokens
from bot.chat.api.uploads import Uploads
from bot.chat.install import own_link
from bot.chat.languages import Languages
from bot.chat.pages.board import game_page
from bot.chat.pages.options import Options
from bot.chat.pages.page import Page
from bot.chat.pages.prompts import elsewhere_page
from bot.chat.pages.race import countdown_page, finished_page
from bot.chat.pages.reminder import reminder_page
from bot.chat.pages.result import leg_page
from bot.chat.posting.reach import is_stranded
from bot.chat.posting.scroll import Scroll
from bot.chat.recent import Recent
from render.text import races
from solitaire.rules.moves import DRAW
from solitaire.service.addresses import Address, BoardId, CaughtUp, Display
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, WorkerFailedError
from solitaire.service.games import displays
from solitaire.service.games.views import GameView
from solitaire.service.matches import legs
from solitaire.service.races.views import race_view

log = logging.getLogger(__name__)

_WORKER_SECONDS = 3
_STAYS_PUT = 60  # seconds after a board came down, or boards in one channel chase each other


class Boards:
    def __init__(self, client: discord.Client, service: Service, *, has_table: bool) -> None:
        self._client, self._service, self.has_table = client, service, has_table
        self.scroll, self.uploads = Scroll(), Uploads(client, service.monotonic)
        self.languages = Languages(client, service)
        self._came_down = Recent(_STAYS_PUT, service.monotonic)
        self.locks: WeakValueDictionary[BoardId, asyncio.Lock] = WeakValueDictionary()
        # `delivery` stores these together. If they are lost, the boards are only drawn again.
        self.caught_up: dict[BoardId, CaughtUp] = {}
        self.tokens = Tokens(service.monotonic)

    def lock(self, game_id: int, seat: int = 0) -> asyncio.Lock:
        return self.locks.setdefault(BoardId(game_id, seat), asyncio.Lock())

    async def page(self, view: GameView, options: Options) -> Page:
        """A board is made in a process: in a thread it would share one core with the event loop."""
        workers, options = self._service.workers, options._replace(has_table=self.has_table)
        if options.is_visit:
            options = options._replace(own_link=own_link(self._client))
        if view.heat and view.status == "countdown":
            return countdown_page(view, view.heat, options)
        if view.heat and not view.is_in_play:
            race = await race_view(self._service, view.heat.race_id)
            return await workers.posters.run(finished_page, view, race, options)
        if view.heat and not view.mode.is_simultaneous:
            race = await race_view(self._service, view.heat.race_id)
            options = options._replace(rivals=races.around(race, view.on_turn.id))
        if view.status == "running":
            try:
                async with asyncio.timeout(_WORKER_SECONDS):
                    return await workers.quick.run(game_page, view, options)
            except (BusyError, WorkerFailedError, TimeoutError) as error:
                # The move may be stored already, so this must not end in "nothing was changed".
                log.warning("A worker failed to draw, so a thread stands in: %r", error)
        return await workers.posters.run(game_page, view, options)

    async def show(
        self, reply: Responder, view: GameView, options: Options, *, anew: bool, moved: bool
    ) -> None:
        """If the answer is lost, the display stays due, and `delivery` draws it."""
        async with self.languages.for_board(
            view, reply.address.guild_id, reply.interaction.user.id
        ):
            elsewhere = await self._show(reply, view, options, anew=anew, moved=moved)
        if elsewhere:
            await reply.send(elsewhere_page(view, elsewhere))

    async def _show(
        self, reply: Responder, view: GameView, options: Options, *, anew: bool, moved: bool
    ) -> Address | None:
        """Returns where a match is, if it can't be shown here."""
        here = reply.address
        display = await displays.display_for(self._service, view, here)
        is_elsewhere = view.mode.takes_turns and display.address.channel_id != here.channel_id
        if is_elsewhere and not await is_stranded(reply.interaction, view, display.address):
            return display.address
        options = options._replace(
            is_new=display.address.message_id is None, is_visit=reply.is_visit
        )
        page = await self.page(view, options._replace(pictures=reply.may_attach))
        as_text = partial(self.page, view, options._replace(pictures=False))
        if leg := await legs.untold_leg(self._service, view):
            make = partial(self._service.workers.posters.run, leg_page, leg)
            ended = await make(Options(reply.may_attach))
            await _answer(reply, ended, partial(make, Options(False)), False, private=False)
            await legs.note_leg_told(self._service, view.id)
            anew = True
        anew = anew or (moved and self._should_come_down(view, display))
        in_place = reply.source == "board" and not anew
        shown = await _answer(reply, page, as_text, in_place, display.is_private)
        # Where Discord hides one player's answers, theirs must not replace the board of both.
        is_copy = shown.is_private and _is_shared(view) and not options.is_new
        if not is_copy:
            await self.settle(view, display, here._replace(message_id=shown.message_id))
            self.tokens.keep(shown)
        if reply.source == "prompt":
            await reply.dismiss()
        await self.drop_old_reminder(view, display)
        if not is_copy:
            self.caught_up[view.board] = displays.caught_up(view)
        return None

    def _should_come_down(self, view: GameView, display: Display) -> bool:
        """Only as the turn changes hands: within one, the buttons must stay under the thumb."""
        return (
            _is_shared(view)
            and bool(view.recent and view.recent[-1].move == DRAW and view.line.last != "undo")
            and self.may_come_down(display)
        )

    def may_come_down(self, display: Display) -> bool:
        """Without being asked to."""
        return display.game_id not in self._came_down and self.scroll.has_buried(display.address)

    async def settle(self, view: GameView, display: Display, address: Address) -> None:
        """Note where the message now is, and remove the one that it replaces."""
        if view.mode.takes_turns:
            self.scroll.watch(address.channel_id)
        if address == display.address:
            return
        await displays.move(self._service, display, address)
        if address.message_id == display.address.message_id:
            return  # the bot has joined or left the server
        if display.address.message_id:
            self._came_down.note(view.id)
        await self.remove(display.address, is_private=display.is_private)
        await self._mend_reminder(view, display, address)

    async def remove(self, address: Address, *, is_private: bool = False) -> None:
        with suppress(*errors.DISCORD_ERRORS):
            if await self.tokens.delete(address.message_id):
                return
        if not is_private:
            await channels.remove(self._client, address)

    async def _mend_reminder(self, view: GameView, display: Display, board: Address) -> None:
        """A reminder that still holds links to the board, so it has to follow it or go."""
        clock = view.clock
        if not (display.reminder_id and clock and clock.reminded):
            return
        if board.channel_id == display.address.channel_id and is_member(self._client, board):
            is_warning = clock.forfeits and "warning" not in clock.reminders
            async with self.languages.for_player(view.on_turn.id):
                page = reminder_page(view, clock.deadline if is_warning else None, board)
            with suppress(*errors.DISCORD_ERRORS):
                await channels.edit(
                    self._client, board._replace(message_id=display.reminder_id), page
                )
                return
        await self._drop_reminder(display)

    async def drop_old_reminder(self, view: GameView, display: Display) -> None:
        if display.reminder_id and not (view.clock and view.clock.reminded):
            await self._drop_reminder(display)

    async def _drop_reminder(self, display: Display) -> None:
        await self.remove_reminder(display)
        await displays.set_reminder(self._service, display, None)

    async def remove_reminder(self, display: Display) -> None:
        await self.remove(display.address._replace(message_id=display.reminder_id))


def _is_shared(view: GameView) -> bool:
    return view.mode.takes_turns and not view.against_computer


async def _answer(
    reply: Responder, page: Page, as_text: Instead, in_place: bool, private: bool
) -> Shown:
    if in_place:
        try:
            return await reply.update(page, instead=as_text)
        except discord.HTTPException as error:
            if error.code not in errors.SEND_ANEW:
                raise
    elif reply.source == "prompt":
        # A prompt can be removed only if it is what the interaction answered with.
        await reply.hold()
    return await reply.send(page, private=private, instead=as_text)
