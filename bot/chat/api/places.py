"""Where the bot is at home, and where it is a visitor that can only answer interactions."""

import discord

from solitaire.service.addresses import NO_SERVER, PRIVATE_CHAT, Address, is_server


def place_of(interaction: discord.Interaction) -> int:
    """As a `guild_id`. How the app was installed does not tell: a server can have it and no bot."""
    if guild_id := interaction.guild_id:
        return guild_id if interaction.client.get_guild(guild_id) else -guild_id
    return PRIVATE_CHAT if interaction.context.private_channel else NO_SERVER


def is_member(client: discord.Client, address: Address) -> bool:
    """Whether a request may go to this channel. The bot may have left its server since."""
    guild_id = address.guild_id
    if not is_server(guild_id):
        return guild_id == NO_SERVER
    own = client.shard_ids if isinstance(client, discord.AutoShardedClient) else None
    if own and (guild_id >> 22) % (client.shard_count or 1) not in own:
        return True  # only another process could tell
    return client.get_guild(guild_id) is not None
