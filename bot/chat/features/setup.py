"""`/setup`: where and when a server gets the daily card, and its defaults for games."""

import asyncio

import discord
from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.answering.router import Interaction
from bot.chat.api.errors import NoticeError
from bot.chat.features import roles
from bot.chat.features.daily import DAILY_CHOICES
from bot.chat.pages.page import MAX_OPTIONS, Page
from render.text import dailies, servers
from render.text.language import N_, _, languages
from solitaire.service.dailies import schedules
from solitaire.service.dailies.model import Schedule
from solitaire.service.dailies.zones import parse_zone, zones_like
from solitaire.service.servers import settings
from solitaire.service.servers.model import Server
from solitaire.solver.advice.dealer import DAILY_VARIANTS

_CHOICES = [
    app_commands.Choice(name=N_("All three games"), value="all"),
    *DAILY_CHOICES,
    app_commands.Choice(name=N_("Solo Double Solitaire and Milligan Harp"), value="both"),
    app_commands.Choice(name=N_("None: stop posting"), value="off"),
]
_AS_DISCORD = "auto"
_LANGUAGES = [
    app_commands.Choice(name=N_("As in Discord"), value=_AS_DISCORD),
    *(app_commands.Choice(name=name, value=code) for code, name in languages().items()),
][:MAX_OPTIONS]
_SPOKEN = tuple(languages())
_SETS = {"all": DAILY_VARIANTS, "both": ("double", "milligan-harp")}


async def _suggest_zones(_interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    zones = await asyncio.to_thread(zones_like, text, _SPOKEN)
    return [app_commands.Choice(name=zone, value=zone) for zone in zones[:MAX_OPTIONS]]


@routes.on("setup-here")
@routes.command(
    "setup",
    N_("Have the daily deal posted every day, and see or change this server's defaults"),
    "admins",
)
@app_commands.describe(
    channel=N_("Where to post (at first: here)"),
    games=N_("Which dailies (at first: all three)"),
    hour=N_("The hour to post at, 0 to 23 (at first: 0)"),
    timezone=N_("Type a city. The hour then follows its daylight saving (at first: UTC)"),
    threads=N_("Give each match a thread, unless its challenge says otherwise (at first: no)"),
    private=N_("Show a solo board only to its player, unless they say otherwise (at first: no)"),
    language=N_("Of the messages that everyone here reads (at first: the server's in Discord)"),
    champion_role=N_("A role for the newest champion of a month or a tournament"),
    ping_role=N_("A role that open challenges and races ping. Players take it with a button"),
)
@app_commands.autocomplete(timezone=_suggest_zones)
@app_commands.choices(games=_CHOICES, language=_LANGUAGES)
async def set_up(
    ctx: Context,
    channel: discord.TextChannel | None = None,
    games: str | None = None,
    hour: app_commands.Range[int, 0, 23] | None = None,
    timezone: str | None = None,
    threads: bool | None = None,
    private: bool | None = None,
    language: str | None = None,
    champion_role: discord.Role | None = None,
    ping_role: discord.Role | None = None,
) -> None:
    service, guild_id = ctx.service, ctx.guild_id
    ctx.check_admin()
    schedule = await schedules.schedule_of(service, guild_id)
    zone = None if timezone is None else await asyncio.to_thread(parse_zone, timezone, _SPOKEN)
    changes_plan = (channel, games, hour, zone) != (None,) * 4
    language = "" if language == _AS_DISCORD else language
    choices: dict[str, int | str | None] = {
        "threads": threads,
        "private": private,
        "language": language,
        "champion_role": roles.chosen(ctx, champion_role),
        "ping_role": roles.chosen(ctx, ping_role),
    }
    is_bare = not changes_plan and all(choice is None for choice in choices.values())
    is_first = is_bare and not await settings.is_set_up(service, guild_id)
    is_planned = games != "off" and (is_first or changes_plan)
    changed = _changed(ctx, schedule, channel, games, hour, zone) if is_planned else None
    # First, or a card that is due at once would come in the old language.
    await settings.choose(service, guild_id, **choices)
    ctx.languages.changed(guild_id=guild_id)
    if games == "off":
        await schedules.stop(service, guild_id)
        schedule = None
    elif changed:
        schedule = await schedules.set_up(service, changed)
    elif is_bare and schedule:
        await schedules.set_up(service, schedule)  # brings back a card that was deleted

    server = await settings.settings_of(service, guild_id)
    if schedule:
        plan = dailies.schedule_set(schedule, schedules.next_time(schedule, service.now()))
    else:
        plan = dailies.schedule_stopped() if games == "off" else dailies.no_schedule(server.gave_up)
    assert ctx.interaction.guild is not None
    lines = [plan, *servers.defaults(server), _language_line(server)]
    lines += roles.lines(ctx.interaction.guild, server)
    await ctx.reply.send(Page(content="\n".join(lines)).buttons(roles.buttons(server)))


def _language_line(server: Server) -> str:
    if name := languages().get(server.language):
        return _("The language of shared messages: {language}.").format(language=name)
    return _("Shared messages are in this server's language in Discord, or else in English.")


def _changed(
    ctx: Context,
    old: Schedule | None,
    channel: discord.TextChannel | None,
    games: str | None,
    hour: int | None,
    zone: str | None,
) -> Schedule:
    schedule = old or Schedule(ctx.guild_id, ctx.channel_id, DAILY_VARIANTS, 0, 0, 0)
    if channel:
        schedule = schedule.moved_to(channel.id)
    _check_channel(ctx.interaction.client.get_channel(schedule.channel_id))
    return schedule._replace(
        keys=_SETS.get(games, (games,)) if games else schedule.keys,
        hour=schedule.hour if hour is None else hour,
        zone=zone or schedule.zone,
        admin_id=ctx.player.id,
    )


def _check_channel(channel: object) -> None:
    if not isinstance(channel, discord.abc.GuildChannel):
        return
    allowed = channel.permissions_for(channel.guild.me)
    if not (allowed.view_channel and allowed.send_messages):
        raise NoticeError(dailies.cannot_post(channel.id))
