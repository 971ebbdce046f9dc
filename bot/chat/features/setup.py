"""`/setup`: where and when a server gets the daily card."""

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.errors import NoticeError
from bot.chat.features.daily import DAILY_CHOICES
from bot.chat.router import Router, Tree
from render.text import dailies
from render.text.language import N_
from render.text.notices import Notice
from solitaire.service.dailies import schedules
from solitaire.service.dailies.calendar import day_of
from solitaire.service.dailies.model import Schedule
from solitaire.solver.dealer import DAILY_VARIANTS

_CHOICES = [
    app_commands.Choice(name=N_("Both games"), value="both"),
    *DAILY_CHOICES,
    app_commands.Choice(name=N_("None: stop posting"), value="off"),
]


def setup(router: Router, tree: Tree) -> None:
    posts = N_("Have the daily deal posted every day, or see or change how")
    tree.command(name="setup", description=posts)(router.slash(set_up))


@app_commands.describe(
    channel=N_("Where to post (at first: here)"),
    games=N_("Which dailies (at first: both)"),
    hour=N_("The hour in UTC, 0 to 23 (at first: 0, when the deal changes)"),
)
@app_commands.choices(games=_CHOICES)
@app_commands.default_permissions(manage_guild=True)
@app_commands.guild_only()
async def set_up(
    ctx: Context,
    channel: discord.TextChannel | None = None,
    games: str | None = None,
    hour: app_commands.Range[int, 0, 23] | None = None,
) -> None:
    service = ctx.service
    if not ctx.interaction.permissions.manage_guild:
        raise NoticeError(Notice.ADMINS_ONLY.text())
    if games == "off":
        await schedules.stop(service, ctx.guild_id)
        await ctx.reply.say(dailies.schedule_stopped())
        return
    old = await schedules.schedule_of(service, ctx.guild_id)
    schedule = old or Schedule(ctx.guild_id, ctx.channel_id, DAILY_VARIANTS, 0, 0, 0)
    if old is None or (channel, games, hour) != (None, None, None):
        schedule = schedule._replace(
            channel_id=channel.id if channel else schedule.channel_id,
            keys=DAILY_VARIANTS if games == "both" else (games,) if games else schedule.keys,
            hour=schedule.hour if hour is None else hour,
            admin_id=ctx.player.id,
        )
        _check_channel(ctx.interaction.client.get_channel(schedule.channel_id))
        schedule = await schedules.set_up(service, schedule)
    todays = schedules.hour_on(schedule, day_of(service.now()))
    await ctx.reply.say(dailies.schedule_set(schedule, todays))


def _check_channel(channel: object) -> None:
    if not isinstance(channel, discord.abc.GuildChannel):
        return
    allowed = channel.permissions_for(channel.guild.me)
    if not (allowed.view_channel and allowed.send_messages):
        raise NoticeError(dailies.cannot_post(channel.id))
