"""`/setup`: where and when a server gets the daily card, and its defaults for games."""

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.errors import NoticeError
from bot.chat.features.daily import DAILY_CHOICES
from bot.chat.router import Router, Tree
from render.text import dailies, servers
from render.text.language import N_
from render.text.notices import Notice
from solitaire.service.dailies import schedules
from solitaire.service.dailies.calendar import day_of
from solitaire.service.dailies.model import Schedule
from solitaire.service.servers import settings
from solitaire.solver.dealer import DAILY_VARIANTS

_CHOICES = [
    app_commands.Choice(name=N_("Both games"), value="both"),
    *DAILY_CHOICES,
    app_commands.Choice(name=N_("None: stop posting"), value="off"),
]


def setup(router: Router, tree: Tree) -> None:
    posts = N_("Have the daily deal posted every day, and see or change this server's defaults")
    tree.command(name="setup", description=posts)(router.slash(set_up))


@app_commands.describe(
    channel=N_("Where to post (at first: here)"),
    games=N_("Which dailies (at first: both)"),
    hour=N_("The hour in UTC, 0 to 23 (at first: 0, when the deal changes)"),
    threads=N_("Give each match a thread, unless its challenge says otherwise (at first: no)"),
    private=N_("Show a solo board only to its player, unless they say otherwise (at first: no)"),
)
@app_commands.choices(games=_CHOICES)
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_contexts(guilds=True, dms=False)
async def set_up(
    ctx: Context,
    channel: discord.TextChannel | None = None,
    games: str | None = None,
    hour: app_commands.Range[int, 0, 23] | None = None,
    threads: bool | None = None,
    private: bool | None = None,
) -> None:
    service, guild_id = ctx.service, ctx.guild_id
    if not ctx.interaction.permissions.manage_guild:
        raise NoticeError(Notice.ADMINS_ONLY.text())
    schedule = await schedules.schedule_of(service, guild_id)
    is_bare = (channel, games, hour, threads, private) == (None,) * 5
    is_first = is_bare and not await settings.is_set_up(service, guild_id)
    if games == "off":
        await schedules.stop(service, guild_id)
        schedule = None
    elif is_first or (channel, games, hour) != (None, None, None):
        schedule = await schedules.set_up(service, _changed(ctx, schedule, channel, games, hour))
    elif is_bare and schedule:
        await schedules.set_up(service, schedule)  # brings back a card that was deleted
    await settings.choose(service, guild_id, threads=threads, private=private)

    server = await settings.settings_of(service, guild_id)
    if schedule:
        plan = dailies.schedule_set(schedule, schedules.hour_on(schedule, day_of(service.now())))
    else:
        plan = dailies.schedule_stopped() if games == "off" else dailies.no_schedule(server.gave_up)
    await ctx.reply.say("\n".join([plan, *servers.defaults(server)]))


def _changed(
    ctx: Context,
    old: Schedule | None,
    channel: discord.TextChannel | None,
    games: str | None,
    hour: int | None,
) -> Schedule:
    schedule = old or Schedule(ctx.guild_id, ctx.channel_id, DAILY_VARIANTS, 0, 0, 0)
    if channel:
        schedule = schedule.moved_to(channel.id)
    _check_channel(ctx.interaction.client.get_channel(schedule.channel_id))
    return schedule._replace(
        keys=DAILY_VARIANTS if games == "both" else (games,) if games else schedule.keys,
        hour=schedule.hour if hour is None else hour,
        admin_id=ctx.player.id,
    )


def _check_channel(channel: object) -> None:
    if not isinstance(channel, discord.abc.GuildChannel):
        return
    allowed = channel.permissions_for(channel.guild.me)
    if not (allowed.view_channel and allowed.send_messages):
        raise NoticeError(dailies.cannot_post(channel.id))
