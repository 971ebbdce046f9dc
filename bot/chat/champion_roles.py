"""Moving each server's champion role to its newest champions."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.chat.api import errors
from bot.chat.api.patience import in_time
from bot.chat.api.roles import obstacle_to_giving
from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.seasons import crowns
from solitaire.service.seasons.model import Crown

log = logging.getLogger(__name__)

_AGAIN = 600  # seconds until the next look, while something is in the way
_AFTER_A_REFUSAL = 86_400


async def move_champion_roles(client: discord.Client, service: Service, shards: Shards) -> bool:
    """True if any were due."""

    async def attend(crown: Crown) -> None:
        try:
            guild = client.get_guild(crown.guild_id)
            pause = None if guild is None or await _move(service, guild, crown) else _AGAIN
        except errors.DISCORD_ERRORS as error:
            log.warning("Could not move the champion role in server %s: %s", crown.guild_id, error)
            pause = _AGAIN if errors.is_passing(error) else _AFTER_A_REFUSAL
        await crowns.rest(service, crown, pause)

    due = await crowns.take_due(service, shards)
    await asyncio.gather(*map(attend, due))
    return bool(due)


async def _move(service: Service, guild: discord.Guild, crown: Crown) -> bool:
    """False if something is left to do. A holder is noted first and dropped last, for a crash."""
    wanted = {(player_id, crown.role_id) for player_id in crown.champions if crown.role_id}
    is_done = True
    for holder in sorted(wanted.union(crown.holders)):
        player_id, role_id = holder
        if (obstacle := obstacle_to_giving(guild, role_id)) == "gone":
            await crowns.note_holder(service, crown, holder, False)
        elif obstacle:
            is_done = False
        elif holder in wanted:
            await crowns.note_holder(service, crown, holder, True)
            with suppress(discord.NotFound):  # they have left
                member = await in_time(guild.fetch_member(player_id))
                if member.get_role(role_id) is None:
                    await in_time(member.add_roles(discord.Object(role_id)))
        else:
            with suppress(discord.NotFound):
                member = await in_time(guild.fetch_member(player_id))
                await in_time(member.remove_roles(discord.Object(role_id)))
            await crowns.note_holder(service, crown, holder, False)
    return is_done
