"""Where the bot is at home, and where it is a visitor that can only answer interactions."""

import discord

from solitaire.service.addresses import NO_SERVER, Address


def address_of(interaction: discord.Interaction) -> Address:
    """How the app was installed does not tell: a server can have it and no bot."""
    guild_id, channel_id = interaction.guild_id or NO_SERVER, interaction.channel_id or 0
    if guild_id and interaction.client.get_guild(guild_id):
        return Address(guild_id, channel_id)
    is_visit = guild_id or interaction.context.private_channel
    return Address(NO_SERVER, channel_id, visited=guild_id if is_visit else None)


def is_member(client: discord.Client, address: Address) -> bool:
    """Whether a request may go to this channel. The bot may have left its server since."""
    guild_id = address.guild_id
    if not guild_id:
        return address.is_direct
    own = client.shard_ids if isinstance(client, discord.AutoShardedClient) else None
    if own and (guild_id >> 22) % (client.shard_count or 1) not in own:
        return True  # only another process could tell
    return client.get_guild(guild_id) is not None
