"""Sending the direct message that says a streak is about to end."""

import logging

import discord

from bot.chat.api import channels, errors
from bot.chat.languages import Languages
from bot.chat.pages.streaks import reminder_page
from solitaire.service.context import Service
from solitaire.service.dailies import reminders

log = logging.getLogger(__name__)

_GAP = 1  # seconds between two: Discord blocks a bot that opens many direct messages at once


class StreakReminders:
    def __init__(self, client: discord.Client, service: Service, languages: Languages) -> None:
        self._client, self._service, self._languages = client, service, languages
        self._resting_until = 0.0

    async def send_next(self) -> None:
        service = self._service
        if service.monotonic() < self._resting_until:
            return
        if (reminder := await reminders.take_next(service)) is None:
            return
        self._resting_until = service.monotonic() + _GAP
        nonce = channels.nonce_of("streak", reminder.player_id, reminder.day)
        async with self._languages.for_player(reminder.player_id):
            page = reminder_page(reminder)
        try:
            await channels.write_to(self._client, reminder.player_id, page, nonce)
        except errors.DISCORD_ERRORS as error:
            log.info("Could not send a streak reminder: %s", error)
            if errors.code_of(error) == errors.DMS_TOO_FAST:
                self._resting_until = service.monotonic() + reminders.AGAIN_AFTER
            if errors.is_passing(error):
                await reminders.try_again(service, reminder)
