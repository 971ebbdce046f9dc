"""Bringing a board up to date when it falls due, and having its reminders sent."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.chat.api import channels, errors
from bot.chat.api.patience import UnansweredError
from bot.chat.pages.custom_ids import BOARD
from bot.chat.pages.options import Options
from bot.chat.pages.result import leg_page
from bot.chat.posting.boards import Boards
from solitaire.service.addresses import Address, BoardId, Display, Shards
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError, StoreUnavailableError
from solitaire.service.games import displays, timeouts
from solitaire.service.games.views import GameView
from solitaire.service.matches import legs
from solitaire.service.matches.reminders import note_reminder

log = logging.getLogger(__name__)

_REST = 3  # seconds between two pictures of a game that is being played at the live table
_REST_IN_A_RACE = 2  # for a racer in chat, whom a rival's card has given a move
_FOLLOW_RATE = 5  # such pictures a second in all: a crowd rests longer, and moves come first
_LATE_TRIES = 3  # in a row that are followed up at once; after them, the pauses apply


class DueBoards:
    key_type = BoardId
    gap = 0.0

    def __init__(self, service: Service, boards: Boards) -> None:
        self._service, self._boards, self._sender = service, boards, boards.sender
        self._late: dict[BoardId, asyncio.Task[None]] = {}  # games with a request that is still out
        self._resting: dict[BoardId, float] = {}  # until when

    async def due(self, shards: Shards, limit: int) -> list[BoardId]:
        await self._store_caught_up()
        now = self._service.monotonic()
        self._resting = {one: until for one, until in self._resting.items() if until > now}
        due = await displays.due(
            self._service, shards, limit + len(self._late) + len(self._resting)
        )
        taken = (self._late, self._resting, self._boards.caught_up)
        return [board for board in due if not any(board in some for some in taken)]

    async def get(self, board: BoardId) -> Display | None:
        return await displays.display_of(self._service, *board)

    async def put_off(self, display: Display) -> None:
        await displays.put_off(self._service, display)

    async def finish(self) -> None:
        for task in self._late.values():
            task.cancel()
        with suppress(StoreUnavailableError):
            await self._store_caught_up()

    async def _store_caught_up(self) -> None:
        pending = self._boards.caught_up
        if notes := list(pending.values()):
            await displays.note_caught_up(self._service, notes)
            for note in notes:
                self._sender.in_vain.pop(note.board, None)
                if pending.get(note.board) is note:
                    del pending[note.board]

    async def deliver(self, display: Display) -> bool:
        view = await displays.view_on(self._service, display)
        reminder = next((kind for kind, at in view.reminders.items() if at <= view.now), None)
        try:
            # Drawn for a reminder too: its link must not lead to a board that was deleted.
            if reminder or display.shown < display.wanted:
                wants_eyes = bool(reminder) or view.status == "over"
                async with self._boards.languages.for_board(view, display.address):
                    display = await self._redraw(view, display, wants_eyes=wants_eyes)
            if reminder:
                await self._boards.reminders.send(view, display, reminder)
            else:
                await self._boards.reminders.drop_if_old(view, display)
        except errors.DISCORD_ERRORS as error:
            log.warning("Could not reach the channel of game %s: %r", view.id, error)
            if errors.code_of(error) == errors.UNKNOWN_CHANNEL:
                await timeouts.lose_channel(self._service, view.id)
            elif errors.is_passing(error):
                await displays.put_off(self._service, display)
                if isinstance(error, UnansweredError):
                    late = self._follow_up(view, display, error.request)
                    self._late[view.board] = asyncio.create_task(late)
                return False
            elif reminder:
                await note_reminder(self._service, view, reminder, arrived=False)
                # Repeating a refused request earns a ban, so only a warning is tried again.
                if reminder == "warning":
                    await displays.put_off(self._service, display)
                    return True
        else:
            if reminder:
                await note_reminder(self._service, view, reminder, arrived=True)
        # The reminders that are left may have changed, but what was drawn has not.
        newest = await displays.view_on(self._service, display)
        note = displays.caught_up(newest)._replace(revision=view.revision)
        await displays.note_caught_up(self._service, [note])
        return True

    async def _follow_up(
        self, view: GameView, display: Display, request: asyncio.Task[Any]
    ) -> None:
        """A request that gets through late may cover a newer board, or be out of date itself."""
        try:
            sent = await asyncio.shield(request)
            async with self._boards.lock(*view.board):
                await self._store_caught_up()
                has_moved_on = (
                    await displays.view_on(self._service, display)
                ).version > view.version
                if has_moved_on or display.failures < _LATE_TRIES:
                    await displays.outdate(self._service, view.id)
            # Otherwise the next try finds the message by its nonce.
            if has_moved_on and (address := _new_message(sent, display)):
                await channels.remove(self._sender.client, address)
        except (*errors.DISCORD_ERRORS, StoreUnavailableError, RefusedError) as error:
            log.info("A late request for game %s came to nothing: %r", view.id, error)
        finally:
            del self._late[view.board]

    async def _redraw(self, view: GameView, display: Display, *, wants_eyes: bool) -> Display:
        """Returns the display as it then is."""
        boards, sender = self._boards, self._sender
        if sender.is_out_of_reach(display.address, is_private=display.is_private):
            return display
        address, anew, is_visit = display.address, False, sender.is_visit(display.address)
        if address.message_id is None:
            own = f"{BOARD}:{view.id}:"
            found = await sender.find(address, lambda words: any(w.startswith(own) for w in words))
            address = address._replace(message_id=found)
        if not is_visit:
            anew = address.message_id is None or (wants_eyes and boards.may_come_down(display))
            anew |= await self._tell_first_leg(view, address)

        async def attempt(pictures: bool) -> Address:
            options = Options(pictures, is_new=address.message_id is None, is_visit=is_visit)
            page = await boards.page(view, options)
            if not anew and (
                await sender.edit(address, page, is_private=display.is_private)
                or view.status not in ("running", "over")  # a deleted challenge stays away
            ):
                return address
            nonce = channels.nonce_of("board", view.id, view.version, address)
            return await sender.post(address, page, nonce)

        moved_to = await boards.uploads.if_allowed(address.channel_id, attempt)
        is_in_play = view.status == "running" and view.line.last not in ("deal", "missed")
        if is_in_play and (view.kind.has_own_boards or view.now - view.updated_at <= _REST):
            rest = max(_REST, len(self._resting) / _FOLLOW_RATE)
            if view.kind.opened_in(view.board.seat) == "chat":
                rest = _REST_IN_A_RACE
            self._resting[view.board] = self._service.monotonic() + rest
        await boards.settle(view, display, moved_to)
        return display._replace(address=moved_to)

    async def _tell_first_leg(self, view: GameView, address: Address) -> bool:
        """True if its result was posted just now. The board then has to come below it."""
        if (leg := await legs.untold_leg(self._service, view)) is None:
            return False
        draw = partial(self._service.workers.posters.run, leg_page, leg)
        try:
            await self._sender.draw_and_post(address, draw, channels.nonce_of("leg", view.id))
        except discord.Forbidden:
            return False  # the board may still be edited, and the next click tells the leg
        await legs.note_leg_told(self._service, view.id)
        return True


def _new_message(sent: object, display: Display) -> Address | None:
    """Where the message is that a request has returned, unless that was an edit of the board."""
    if isinstance(sent, discord.Message) and sent.id != display.address.message_id:
        return display.address._replace(message_id=sent.id)
    return None
