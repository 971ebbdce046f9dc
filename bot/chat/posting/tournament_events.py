"""The Discord event of a tournament that has a start time. It starts and ends by itself."""

import logging
from datetime import UTC, datetime, timedelta

import discord

from bot.chat.api import errors
from bot.chat.api.patience import in_time
from bot.chat.pages.page import jump_url
from bot.chat.posting.sender import Sender
from render.text import tournaments as text
from solitaire.service.context import Service
from solitaire.service.tournaments import keeping
from solitaire.service.tournaments.model import Tournament
from solitaire.service.tournaments.upkeep import note_event

log = logging.getLogger(__name__)

_SHOWN_FOR = timedelta(hours=1)


async def keep_event(service: Service, sender: Sender, tournament_id: int) -> None:
    """Make it if the bot may, and take it away if the time no longer holds. Each is tried once."""
    tournament = await keeping.get(service, tournament_id)
    appointment = tournament.particulars.appointment
    guild = sender.client.get_guild(tournament.address.guild_id)
    if appointment is None or guild is None or appointment.at <= service.now():
        return
    is_open = tournament.status == "open"
    try:
        if is_open and appointment.event_id is None and guild.me.guild_permissions.create_events:
            if await note_event(service, tournament_id, 0) is None:
                async with sender.languages.for_server(guild.id):
                    event = await _create(guild, tournament, appointment.at)
                await note_event(service, tournament_id, event.id)
        elif not is_open and appointment.event_id:
            await note_event(service, tournament_id, 0)
            await in_time(sender.client.http.delete_scheduled_event(guild.id, appointment.event_id))
    except errors.DISCORD_ERRORS as error:
        log.warning("Discord did not take the event of tournament %s: %r", tournament_id, error)


async def _create(guild: discord.Guild, tournament: Tournament, at: int) -> discord.ScheduledEvent:
    start, link = datetime.fromtimestamp(at, UTC), jump_url(tournament.address)
    return await in_time(
        guild.create_scheduled_event(
            name=text.title(tournament.terms),
            description=text.event_description(tournament.terms, link),
            start_time=start,
            end_time=start + _SHOWN_FOR,
            entity_type=discord.EntityType.external,
            privacy_level=discord.PrivacyLevel.guild_only,
            location=link,
        )
    )
