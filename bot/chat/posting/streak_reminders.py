"""Sending the direct message that says a streak is about to end."""

import asyncio
import logging

import discord

from bot.chat.api import channels, errors
from bot.chat.languages import Languages
from bot.chat.pages.streaks import reminder_page
from solitaire.service.context import Service
from solitaire.service.dailies import reminders
from solitaire.service.dailies.reminders import Reminder

log = logging.getLogger(__name__)


async def send_due(client: discord.Client, service: Service, languages: Languages) -> bool:
    due = await reminders.take_due(service)
    await asyncio.gather(*(_send(client, service, languages, reminder) for reminder in due or ()))
    return due is not None


async def _send(
    client: discord.Client, service: Service, languages: Languages, reminder: Reminder
) -> None:
    nonce = channels.nonce_of("streak", reminder.player_id, reminder.day)
    async with languages.for_player(reminder.player_id):
        page = reminder_page(reminder)
    try:
        await channels.write_to(client, reminder.player_id, page, nonce)
    except errors.DISCORD_ERRORS as error:
        log.info("Could not send a streak reminder: %s", error)
        if errors.is_passing(error):
            await reminders.try_again(service, reminder)
