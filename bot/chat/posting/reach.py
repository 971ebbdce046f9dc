"""Whether a match is stranded: its board is where it can't be played any more."""

import discord

from bot.chat.api import errors
from bot.chat.api.patience import in_time
from solitaire.service.addresses import Address
from solitaire.service.games.views import GameView


async def is_stranded(interaction: discord.Interaction, view: GameView, address: Address) -> bool:
    """For one of its players who is elsewhere in its server. In doubt, it is not."""
    guild, player = interaction.client.get_guild(address.guild_id), interaction.user
    if not (guild and interaction.guild_id == guild.id and isinstance(player, discord.Member)):
        return False
    if guild.unavailable or view.status != "running" or view.seat is None:
        return False
    if not view.kind.stays_in_channel:
        return False
    if channel := guild.get_channel(address.channel_id):
        # Buttons work there whatever the bot may do.
        return not channel.permissions_for(player).view_channel
    try:
        # An archived thread is not in the cache.
        thread = await in_time(guild.fetch_channel(address.channel_id))
    except errors.DISCORD_ERRORS as error:
        return isinstance(error, discord.Forbidden | discord.NotFound)
    if not isinstance(thread, discord.Thread):
        return False
    if thread.locked or (view.clock and view.clock.unwarnable):
        return True
    return thread.parent is not None and not thread.parent.permissions_for(player).view_channel
