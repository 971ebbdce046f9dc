"""A server's two roles: choosing them in `/setup`, and taking or dropping the pinged one."""

import discord

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api import roles
from bot.chat.api.errors import NoticeError
from bot.chat.api.patience import in_time
from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button
from render.text import roles as text
from render.text.language import _
from solitaire.service.servers import settings
from solitaire.service.servers.model import Server


def chosen(ctx: Context, role: discord.Role | None) -> int | None:
    if role is None:
        return None
    assert isinstance(ctx.interaction.user, discord.Member)
    if obstacle := roles.obstacle_to_choosing(role, ctx.interaction.user):
        raise NoticeError(text.obstacle(obstacle, role.id))
    return role.id


def lines(guild: discord.Guild, server: Server) -> list[str]:
    """What each role is for, and what is in its way."""
    found = []
    for role_id, purpose in (
        (server.champion_role, text.champion_role),
        (server.ping_role, text.ping_role),
    ):
        if role_id:
            obstacle = roles.obstacle_to_giving(guild, role_id)
            found += [purpose(role_id), text.obstacle(obstacle, role_id) if obstacle else ""]
    if (role := guild.get_role(server.ping_role)) and not roles.can_ping(role):
        found.append(text.obstacle("silent", role.id))
    return [line for line in found if line]


def buttons(server: Server) -> list[Button]:
    """A command's option can't be given as none."""
    champions = Button(_("No champion role"), custom_id("no-role", "champion"))
    pings = Button(_("No ping role"), custom_id("no-role", "ping"))
    return [champions] * bool(server.champion_role) + [pings] * bool(server.ping_role)


@routes.on("no-role")
async def unset(ctx: Context, which: str) -> None:
    ctx.check_admin()
    name = "champion_role" if which == "champion" else "ping_role"
    await settings.choose(ctx.service, ctx.guild_id, **{name: 0})
    await ctx.reply.say(text.no_champion_role() if which == "champion" else text.no_ping_role())


@routes.on("ping-role")
async def switch(ctx: Context, to: str) -> None:
    ctx.check_server()
    member, server = ctx.interaction.user, await settings.settings_of(ctx.service, ctx.guild_id)
    assert isinstance(member, discord.Member)
    if not (role_id := server.ping_role):
        raise NoticeError(text.no_ping_role())
    if obstacle := roles.obstacle_to_giving(member.guild, role_id):
        raise NoticeError(f"{text.for_an_admin()}\n{text.obstacle(obstacle, role_id)}")
    change = member.add_roles if to == "on" else member.remove_roles
    try:
        await in_time(change(discord.Object(role_id)))
    except discord.Forbidden:
        raise NoticeError(f"{text.for_an_admin()}\n{text.obstacle('refused', role_id)}") from None
    await ctx.reply.say(text.taken(role_id) if to == "on" else text.dropped(role_id))
