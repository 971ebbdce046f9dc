"""Bringing due displays up to date, and sending reminders, while nobody clicks."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from bot.chat.api import channels, errors
from bot.chat.api.patience import UnansweredError
from bot.chat.api.places import is_member
from bot.chat.pages.options import Options
from bot.chat.pages.page import Page
from bot.chat.pages.reminder import reminder_page
from bot.chat.pages.result import leg_page
from bot.chat.posting.boards import Boards
from bot.chat.posting.visit_reminders import VisitReminders
from solitaire.service.addresses import Address, BoardId, Display, Shards
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, RefusedError, StoreUnavailableError
from solitaire.service.games import displays, timeouts
from solitaire.service.games.clocks import Reminder
from solitaire.service.games.views import GameView
from solitaire.service.matches import legs

log = logging.getLogger(__name__)

_BATCH = 20
_REST = 3  # seconds between two pictures of a game that is being played at the live table
_REST_IN_A_RACE = 2  # for a racer in chat, whom a rival's card has given a move
_FOLLOW_RATE = 5  # such pictures a second in all: a crowd rests longer, and moves come first
_LATE_TRIES = 3  # in a row that are followed up at once; after them, the pauses apply
STUCK_AFTER = 60.0  # seconds


class Delivery:
    def __init__(
        self, client: discord.Client, service: Service, boards: Boards, shards: Callable[[], Shards]
    ) -> None:
        self._client, self._service, self._boards, self._shards = client, service, boards, shards
        self._under_way: dict[BoardId, asyncio.Task[bool]] = {}
        self._late: dict[BoardId, asyncio.Task[None]] = {}  # games with a request that is still out
        # Since when each game has been tried in vain, with nothing reaching any channel meanwhile.
        self._in_vain: dict[BoardId, float] = {}
        self._resting: dict[BoardId, float] = {}  # until when
        self._last_round = service.monotonic()
        self._visit_reminders = VisitReminders(client, service, boards)

    @property
    def is_stuck(self) -> bool:
        since = min([self._last_round, *self._in_vain.values()])
        return self._service.monotonic() - since > STUCK_AFTER

    async def run(self) -> bool:
        """Starts a batch. A slow channel is left to finish by itself. True if there was work."""
        boards, under_way = self._boards, self._under_way
        await self._store_caught_up()
        started, now = 0, self._service.monotonic()
        self._resting = {one: until for one, until in self._resting.items() if until > now}
        limit = _BATCH + len(boards.locks) + len(self._late) + len(self._resting)
        for board in await displays.due(self._service, self._shards(), limit):
            # A handler that is at the game will show it, or has just done so.
            taken = (under_way, self._late, boards.locks, boards.caught_up, self._resting)
            if started < _BATCH and not any(board in some for some in taken):
                started += 1
                under_way[board] = asyncio.create_task(self._attend(board))
        self._last_round = self._service.monotonic()
        if self.is_stuck:
            # A game that was deleted meanwhile will never get through.
            oldest = min(self._in_vain, key=self._in_vain.__getitem__)
            if await displays.display_of(self._service, *oldest) is None:
                self._in_vain.pop(oldest, None)
        if under_way:
            await asyncio.wait(under_way.values(), timeout=1)
        done = [under_way.pop(board) for board, task in [*under_way.items()] if task.done()]
        return any([*await asyncio.gather(*done), *under_way])

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)
        for task in self._late.values():
            task.cancel()
        with suppress(StoreUnavailableError):
            await self._store_caught_up()

    async def _store_caught_up(self) -> None:
        pending = self._boards.caught_up
        if notes := list(pending.values()):
            await displays.note_caught_up(self._service, notes)
            for note in notes:
                self._in_vain.pop(note.board, None)
                if pending.get(note.board) is note:
                    del pending[note.board]

    async def _attend(self, board: BoardId) -> bool:
        service = self._service
        async with self._boards.lock(*board):
            if (display := await displays.display_of(service, *board)) is None:
                return False
            self._in_vain.setdefault(board, service.monotonic())
            try:
                if await self._deliver(await displays.view_on(service, display), display):
                    self._in_vain.pop(board, None)
                else:  # its board may have got through, and only its reminder not
                    self._in_vain.setdefault(board, service.monotonic())
            except (StoreUnavailableError, RefusedError, BusyError) as error:
                log.warning("The board of game %s has to wait: %s", board.game_id, error)
                return False
            except Exception:
                log.exception("Unexpected error on showing game %s", board.game_id)
                self._in_vain.pop(board, None)
                await displays.put_off(service, display)
        return True

    async def _deliver(self, view: GameView, display: Display) -> bool:
        """False if Discord has neither taken it nor refused it."""
        times = view.clock.reminders if view.clock else {}
        reminder = next((kind for kind, moment in times.items() if moment <= view.now), None)
        try:
            # Drawn for a reminder too: its link must not lead to a board that was deleted.
            if reminder or display.shown < display.wanted:
                wants_eyes = bool(reminder) or view.status == "over"
                async with self._boards.languages.for_board(view, display.address.guild_id):
                    display = await self._redraw(view, display, wants_eyes=wants_eyes)
            if reminder:
                await self._remind(view, display, reminder)
            else:
                await self._boards.drop_old_reminder(view, display)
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
                await timeouts.note_reminder(self._service, view, reminder, arrived=False)
                # Repeating a refused request earns a ban, so only a warning is tried again.
                if reminder == "warning":
                    await displays.put_off(self._service, display)
                    return True
        else:
            if reminder:
                await timeouts.note_reminder(self._service, view, reminder, arrived=True)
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
                await channels.remove(self._client, address)
        except (*errors.DISCORD_ERRORS, StoreUnavailableError, RefusedError) as error:
            log.info("A late request for game %s came to nothing: %r", view.id, error)
        finally:
            del self._late[view.board]

    async def _redraw(self, view: GameView, display: Display, *, wants_eyes: bool) -> Display:
        """Returns the display as it then is."""
        address, boards = display.address, self._boards
        if self._needs_token(display) and address.message_id not in boards.tokens:
            return display
        anew, is_visit = False, not is_member(self._client, address)
        if not is_visit:
            anew = address.message_id is None or (wants_eyes and boards.may_come_down(display))
            anew |= await self._tell_first_leg(view, address)

        async def attempt(pictures: bool) -> Address:
            options = Options(pictures, is_new=address.message_id is None, is_visit=is_visit)
            page = await boards.page(view, options)
            if not anew and await self._edit(view, display, page):
                return address
            nonce = channels.nonce_of("board", view.id, view.version, address)
            return await self._post(address, page, nonce)

        moved_to = await boards.uploads.if_allowed(address.channel_id, attempt)
        is_in_play = view.status == "running" and view.line.last not in ("deal", "missed")
        if is_in_play and (view.mode.is_simultaneous or view.now - view.updated_at <= _REST):
            rest = max(_REST, len(self._resting) / _FOLLOW_RATE)
            if _races_in_chat(view):
                rest = _REST_IN_A_RACE
            self._resting[view.board] = self._service.monotonic() + rest
        await boards.settle(view, display, moved_to)
        return display._replace(address=moved_to)

    def _needs_token(self, display: Display) -> bool:
        return display.is_private or not is_member(self._client, display.address)

    async def _tell_first_leg(self, view: GameView, address: Address) -> bool:
        """True if its result was posted just now. The board then has to come below it."""
        if (leg := await legs.untold_leg(self._service, view)) is None:
            return False

        async def attempt(pictures: bool) -> None:
            page = await self._service.workers.posters.run(leg_page, leg, Options(pictures))
            await self._post(address, page, channels.nonce_of("leg", view.id))

        try:
            await self._boards.uploads.if_allowed(address.channel_id, attempt)
        except discord.Forbidden:
            return False  # the board may still be edited, and the next click tells the leg
        await legs.note_leg_told(self._service, view.id)
        return True

    async def _edit(self, view: GameView, display: Display, page: Page) -> bool:
        """False if a new message has to take its place."""
        try:
            if await self._boards.tokens.edit(display.address.message_id, page):
                return True
        except discord.HTTPException as error:
            if self._needs_token(display) and (
                errors.is_passing(error) or errors.may_be_the_file(error)
            ):
                raise
        if self._needs_token(display):
            return True
        try:
            await channels.edit(self._client, display.address, page)
        except discord.HTTPException as error:
            if error.code not in errors.SEND_ANEW:
                raise
            return view.status not in ("running", "over")
        self._in_vain.clear()
        return True

    async def _post(self, near: Address, page: Page, nonce: str) -> Address:
        address = await channels.post(self._client, near, page, nonce)
        self._in_vain.clear()
        return address

    async def _remind(self, view: GameView, display: Display, reminder: Reminder) -> None:
        address = display.address
        forfeit_at = timeouts.warned_deadline(view) if reminder == "warning" else None
        async with self._boards.languages.for_player(view.on_turn.id):
            page = reminder_page(view, forfeit_at, address)
        nonce = channels.nonce_of(reminder, view.id, view.version)
        if not is_member(self._client, address):
            # It counts as given even if it does not arrive: the board there states the rule.
            await self._visit_reminders.send(view.on_turn, display, page, nonce)
            return
        try:
            message_id = (await self._post(address, page, nonce)).message_id
        except discord.Forbidden as refusal:
            # A recent click's token needs no permission.
            message_id = None
            with suppress(discord.HTTPException):
                message_id = await self._boards.tokens.follow_up(address.message_id, page)
            if message_id is None:
                raise refusal
        await displays.set_reminder(self._service, display, message_id)
        if display.reminder_id != message_id:
            await channels.remove(self._client, address._replace(message_id=display.reminder_id))


def _new_message(sent: object, display: Display) -> Address | None:
    """Where the message is that a request has returned, unless that was an edit of the board."""
    if isinstance(sent, discord.Message) and sent.id != display.address.message_id:
        return display.address._replace(message_id=sent.id)
    return None


def _races_in_chat(view: GameView) -> bool:
    return bool(view.heat and view.heat.runs[view.board.seat].opened_in == "chat")
