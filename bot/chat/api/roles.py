"""Whether the bot can, and should, hand out a role."""

from typing import Literal

import discord

Obstacle = Literal["gone", "no permission", "too high", "powerful", "built in", "above them"]
_POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True, manage_nicknames=True, manage_events=True, view_audit_log=True
)


def obstacle_to_giving(guild: discord.Guild, role_id: int) -> Obstacle | None:
    """From the cache, as refused requests earn a ban. A role may have gained powers since."""
    if (role := guild.get_role(role_id)) is None:
        return "gone"
    if _beyond_everyone(role) & _POWERS.value:
        return "powerful"
    if not guild.me.guild_permissions.manage_roles:
        return "no permission"
    return None if role.is_assignable() else "too high"


def obstacle_to_choosing(role: discord.Role, admin: discord.Member) -> Obstacle | None:
    """Manage Server must not become a way to a role that one could not give oneself."""
    if role.is_default() or role.managed:
        return "built in"
    if _beyond_everyone(role) & _POWERS.value:
        return "powerful"
    opens_doors = _beyond_everyone(role) or any(
        channel.overwrites_for(role).pair()[0].value for channel in role.guild.channels
    )
    may_give = admin.guild_permissions.manage_roles and admin.top_role > role
    return (
        "above them" if opens_doors and not (may_give or admin.id == role.guild.owner_id) else None
    )


def can_ping(role: discord.Role) -> bool:
    return role.mentionable or role.guild.me.guild_permissions.mention_everyone


def _beyond_everyone(role: discord.Role) -> int:
    return role.permissions.value & ~role.guild.default_role.permissions.value
