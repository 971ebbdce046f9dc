"""Keeping each game to one message, and answering interactions with it."""

import asyncio
import logging
from functools import partial

import discord

from bot.chat.answering.responder import Instead, Responder
from bot.chat.api import errors
from bot.chat.api.tokens import Shown
from bot.chat.install import own_link
from bot.chat.pages.board import game_page
from bot.chat.pages.options import Options
from bot.chat.pages.page import Page
from bot.chat.pages.prompts import elsewhere_page
from bot.chat.pages.race import countdown_page, finished_page
from bot.chat.pages.result import leg_page
from bot.chat.posting.reach import is_stranded
from bot.chat.posting.sender import Sender
from bot.chat.posting.turn_reminders import TurnReminders
from bot.chat.recent import Recent
from render.text import races
from solitaire.rules.moves import DRAW
from solitaire.service.addresses import Address, BoardId, CaughtUp, Display
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, WorkerFailedError
from solitaire.service.games import displays
from solitaire.service.games.views import GameView
from solitaire.service.lessons.start import is_new_to_matches
from solitaire.service.matches import legs
from solitaire.service.races.kind import InRace
from solitaire.service.races.views import race_view

log = logging.getLogger(__name__)

_WORKER_SECONDS = 3
_STAYS_PUT = 60  # seconds after a board came down, or boards in one channel chase each other


class Boards:
    def __init__(self, service: Service, sender: Sender, *, has_table: bool) -> None:
        self._service, self.sender, self.has_table = service, sender, has_table
        self.languages, self.uploads, self.tokens = sender.languages, sender.uploads, sender.tokens
        self.reminders = TurnReminders(service, sender)
        self._came_down = Recent(_STAYS_PUT, service.monotonic)
        # `due_boards` stores these together. If they are lost, the boards are only drawn again.
        self.caught_up: dict[BoardId, CaughtUp] = {}

    def lock(self, game_id: int, seat: int = 0) -> asyncio.Lock:
        return self.sender.lock(BoardId(game_id, seat))

    async def page(self, view: GameView, options: Options) -> Page:
        """A board is made in a process: in a thread it would share one core with the event loop."""
        workers, options = self._service.workers, options._replace(has_table=self.has_table)
        if options.is_visit:
            options = options._replace(own_link=own_link(self.sender.client))
        if view.status == "invited":
            is_new = view.newcomer or await is_new_to_matches(self._service, view.challenged.id)
            options = options._replace(has_newcomer=is_new)
        if view.status == "countdown":
            return countdown_page(view, options)
        if (racing := InRace.find(view)) and not view.is_in_play:
            race = await race_view(self._service, racing.race_id)
            return await workers.posters.run(finished_page, view, race, options)
        if racing and len(view.players) == 1:
            race = await race_view(self._service, racing.race_id)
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
        async with self.languages.for_board(view, reply.address, reply.interaction.user.id):
            elsewhere = await self._show(reply, view, options, anew=anew, moved=moved)
        if elsewhere:
            await reply.send(elsewhere_page(view, elsewhere))

    async def _show(
        self, reply: Responder, view: GameView, options: Options, *, anew: bool, moved: bool
    ) -> Address | None:
        """Returns where a match is, if it can't be shown here."""
        here = reply.address
        display = await displays.display_for(self._service, view, here)
        is_elsewhere = view.kind.stays_in_channel and display.address.channel_id != here.channel_id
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
        await self.reminders.drop_if_old(view, display)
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
        is_buried = self.sender.scroll.has_buried(display.address)
        return is_buried and display.game_id not in self._came_down

    async def settle(self, view: GameView, display: Display, address: Address) -> None:
        """Note where the message now is, and remove the one that it replaces."""
        if view.kind.stays_in_channel:
            self.sender.scroll.watch(address.channel_id)
        if address == display.address:
            return
        await displays.move(self._service, display, address)
        if address.message_id == display.address.message_id:
            return  # the bot has joined or left the server
        if display.address.message_id:
            self._came_down.note(view.id)
        await self.sender.remove(display.address, is_private=display.is_private)
        await self.reminders.follow(view, display, address)


def _is_shared(view: GameView) -> bool:
    return view.kind.stays_in_channel and not view.against_computer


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
