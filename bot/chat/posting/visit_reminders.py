"""Reminding a player of a match that is where the bot can't post."""

import logging

import discord

from bot.chat.api import channels, errors
from bot.chat.pages.page import Page
from bot.chat.posting.boards import Boards
from bot.chat.recent import Recent
from solitaire.service.addresses import Display
from solitaire.service.context import Service
from solitaire.service.games import displays
from solitaire.service.players.model import Player

log = logging.getLogger(__name__)

_LEFT_ALONE = 3600  # seconds after a refused direct message: repeating it earns a ban


class VisitReminders:
    def __init__(self, client: discord.Client, service: Service, boards: Boards) -> None:
        self._client, self._service, self._boards = client, service, boards
        self._closed = Recent(_LEFT_ALONE, service.monotonic)

    async def send(self, player: Player, display: Display, page: Page, nonce: str) -> None:
        """By direct message, or else under the last tap, or else not at all."""
        if player.preferences.pings and player.id not in self._closed:
            try:
                await channels.write_to(self._client, player.id, page, nonce)
                return
            except discord.HTTPException as error:
                if errors.is_passing(error):
                    raise
                self._closed.note(player.id)
        try:
            message_id = await self._boards.tokens.follow_up(display.address.message_id, page)
        except discord.HTTPException as error:  # a tap allows only five
            log.info("No reminder for game %s: %s", display.game_id, error)
            return
        if message_id:
            await displays.set_reminder(self._service, display, message_id)
            await self._boards.remove_reminder(display)
