"""`/stats` and `/leaderboard`."""

from functools import partial
from typing import cast

import discord
from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context, player_of
from bot.chat.api.errors import NoticeError
from bot.chat.features.daily import DAILY_CHOICES
from bot.chat.pages.page import Page
from bot.chat.pages.standings import stats_page
from render.text import standings as text
from render.text.language import N_
from render.text.notices import Notice
from solitaire.rules.variants import MATCH
from solitaire.service.dailies.calendar import ONE_DAY, day_of
from solitaire.service.results import standings
from solitaire.service.results.model import ALL_DAILIES, RACES, Period
from solitaire.service.seasons.titles import titles_of

_LAST_MONTH = "last-month"
_PERIODS = {
    N_("Today"): "today",
    N_("This week"): "week",
    N_("This month"): "month",
    N_("Last month"): _LAST_MONTH,
    N_("All time"): "all",
}


@routes.command("stats", N_("Games, wins, best results, streaks and rating"))
@app_commands.describe(player=N_("Whose (default: yours)"))
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    who = player_of(player) if player else ctx.player
    is_own = who.id == ctx.player.id
    if not (is_own or (isinstance(player, discord.Member) and ctx.guild_id)):
        raise NoticeError(Notice.STRANGERS_STATS.text())
    found = await standings.stats(ctx.service, ctx.guild_id, who.id, is_own=is_own)
    racer = await standings.race_rating(ctx.service, ctx.guild_id, who.id)
    titles = await titles_of(ctx.service, ctx.guild_id, who.id)
    theme, today = await ctx.theme(), day_of(ctx.service.now())
    page = await ctx.paint(stats_page, who.name, found, racer, titles, today, theme)
    await ctx.reply.send(page, private=False)


@routes.command(
    "leaderboard", N_("This server's daily standings, or its match or race ratings"), "members"
)
@app_commands.describe(
    period=N_("For dailies (default: today)"), game=N_("Default: all dailies together")
)
@app_commands.choices(
    period=[app_commands.Choice(name=name, value=value) for name, value in _PERIODS.items()],
    game=[
        *DAILY_CHOICES,
        app_commands.Choice(name=N_("Match ratings"), value=MATCH.key),
        app_commands.Choice(name=N_("Race ratings"), value=RACES),
    ],
)
async def leaderboard(ctx: Context, period: str | None = None, game: str | None = None) -> None:
    ctx.check_server()
    async with ctx.in_public():
        await ctx.reply.send(Page().text(*await _table(ctx, period, game)), private=False)


async def _table(ctx: Context, period: str | None, game: str | None) -> list[str]:
    service, guild_id, reader = ctx.service, ctx.guild_id, ctx.player
    span, day = cast(Period | None, period), day_of(service.now())
    if is_over := period == _LAST_MONTH:
        span, day = "month", day.replace(day=1) - ONE_DAY
    await ctx.roster.seen(guild_id, reader.id)
    if game == MATCH.key:
        fetch = partial(standings.ratings, service, guild_id, reader.id)
        lines = text.ratings(await ctx.roster.without_leavers(guild_id, fetch), reader.name, span)
    elif game == RACES:
        best = partial(standings.ratings, service, guild_id, reader.id, "race")
        lines = text.race_ratings(await ctx.roster.without_leavers(guild_id, best), span)
    else:
        key, span = game or ALL_DAILIES, span or "today"
        table = await ctx.roster.without_leavers(
            guild_id, partial(standings.daily_table, service, guild_id, key, span, day, reader.id)
        )
        lines = text.leaderboard(table, key, span, day, is_over=is_over)
    return lines
