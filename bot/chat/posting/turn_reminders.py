"""The message that tells a player of their turn. It links to the board, and goes with the turn."""

import logging
from contextlib import suppress

import discord

from bot.chat.api import channels, errors
from bot.chat.pages.page import Page
from bot.chat.pages.reminder import reminder_page
from bot.chat.posting.sender import Sender
from bot.chat.recent import Recent
from solitaire.service.addresses import Address, Display
from solitaire.service.context import Service
from solitaire.service.games import displays
from solitaire.service.games.model import Reminder
from solitaire.service.games.views import GameView
from solitaire.service.matches.reminders import warned_deadline
from solitaire.service.players.model import Player

log = logging.getLogger(__name__)

_LEFT_ALONE = 3600  # seconds after a refused direct message: repeating it earns a ban


class TurnReminders:
    def __init__(self, service: Service, sender: Sender) -> None:
        self._service, self._sender = service, sender
        self._closed = Recent(_LEFT_ALONE, service.monotonic)

    async def send(self, view: GameView, display: Display, reminder: Reminder) -> None:
        """On a visit it counts as given even if it does not arrive: the board states the rule."""
        sender, address = self._sender, display.address
        forfeit_at = warned_deadline(view) if reminder == "warning" else None
        async with sender.languages.for_player(view.on_turn.id):
            page = reminder_page(view, forfeit_at, address)
        nonce = channels.nonce_of(reminder, view.id, view.version)
        is_visit = sender.is_visit(address)
        if (is_visit or display.is_private) and await self._write_to(view.on_turn, page, nonce):
            return
        try:
            message_id = await sender.post_below(address, page, nonce)
        except discord.HTTPException as error:
            if not is_visit:
                raise
            log.info("No reminder for game %s: %s", view.id, error)  # a tap allows only five
            return
        if message_id not in (None, display.reminder_id):
            await displays.set_reminder(self._service, display, message_id)
            await sender.remove(address._replace(message_id=display.reminder_id))

    async def _write_to(self, player: Player, page: Page, nonce: str) -> bool:
        if not player.preferences.pings or player.id in self._closed:
            return False
        try:
            await channels.write_to(self._sender.client, player.id, page, nonce)
        except discord.HTTPException as error:
            if errors.is_passing(error):
                raise
            self._closed.note(player.id)
            return False
        return True

    async def follow(self, view: GameView, display: Display, board: Address) -> None:
        """One that still holds links to the board, so it has to follow it or go."""
        clock, sender = view.clock, self._sender
        if not (display.reminder_id and clock and clock.reminded):
            return
        if board.channel_id == display.address.channel_id and not sender.is_visit(board):
            is_warning = clock.forfeits and "warning" not in clock.reminders
            async with sender.languages.for_player(view.on_turn.id):
                page = reminder_page(view, clock.deadline if is_warning else None, board)
            with suppress(*errors.DISCORD_ERRORS):
                await channels.edit(
                    sender.client, board._replace(message_id=display.reminder_id), page
                )
                return
        await self._drop(display)

    async def drop_if_old(self, view: GameView, display: Display) -> None:
        if display.reminder_id and not (view.clock and view.clock.reminded):
            await self._drop(display)

    async def _drop(self, display: Display) -> None:
        await self._sender.remove(display.address._replace(message_id=display.reminder_id))
        await displays.set_reminder(self._service, display, None)
