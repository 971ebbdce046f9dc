"""`/setup`: where and when a server gets the daily card."""

import discord
from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.features.daily import DAILY_CHOICES
from solitaire.rules.variants import VARIANTS
from solitaire.service.dailies import schedules
from solitaire.service.dailies.calendar import day_of
from solitaire.service.errors import RefusedError
from solitaire.service.rows import Schedule
from solitaire.solver.dealer import DAILY_VARIANTS

_CHOICES = [
    app_commands.Choice(name="Both games", value="both"),
    *DAILY_CHOICES,
    app_commands.Choice(name="None: stop posting", value="off"),
]


@app_commands.command(description="Have the daily deal posted every day, or see or change how")
@app_commands.describe(
    channel="Where to post (at first: here)",
    games="Which dailies (at first: both)",
    hour="The hour in UTC, 0 to 23 (at first: 0, when the deal changes)",
)
@app_commands.choices(games=_CHOICES)
@app_commands.default_permissions(manage_guild=True)
@app_commands.guild_only()
@guarded
async def setup(
    visit: Visit,
    channel: discord.TextChannel | None = None,
    games: str | None = None,
    hour: app_commands.Range[int, 0, 23] | None = None,
) -> None:
    service, request = visit.service, visit.request
    if not visit.interaction.permissions.manage_guild:
        raise RefusedError("Only someone with the Manage Server permission can do that")
    if games == "off":
        await schedules.stop(service, request.guild_id)
        await visit.reply.say("I have stopped posting the daily here. `/daily` still works.")
        return
    old = await schedules.schedule_of(service, request.guild_id)
    schedule = old or Schedule(request.guild_id, request.channel_id, DAILY_VARIANTS, 0, 0, 0)
    if old is None or (channel, games, hour) != (None, None, None):
        schedule = schedule._replace(
            channel_id=channel.id if channel else schedule.channel_id,
            keys=DAILY_VARIANTS if games == "both" else (games,) if games else schedule.keys,
            hour=schedule.hour if hour is None else hour,
            admin_id=request.player.id,
        )
        _check_channel(visit.bot.get_channel(schedule.channel_id))
        schedule = await schedules.set_up(service, schedule)
    await visit.reply.say(_describe(schedule, service.now()))


def _check_channel(channel: object) -> None:
    if not isinstance(channel, discord.abc.GuildChannel):
        return
    allowed = channel.permissions_for(channel.guild.me)
    if not (allowed.view_channel and allowed.send_messages):
        raise RefusedError(
            f"I can't post in {channel.mention}. Give me View Channel and Send Messages there, "
            "or pick another channel"
        )


def _describe(schedule: Schedule, now: int) -> str:
    names = " and ".join(VARIANTS[key].name for key in schedule.keys)
    moment = schedules.hour_on(schedule, day_of(now))
    text = (
        f"I post the daily {names} in <#{schedule.channel_id}> at {schedule.hour:02}:00 UTC, "
        f"which is <t:{moment}:t> for you."
    )
    if schedule.trouble:
        text += f"\n**The last post failed**: {schedule.trouble}. I try again every hour."
    return text


COMMANDS: Commands = (setup,)
