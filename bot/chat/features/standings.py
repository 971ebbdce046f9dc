"""`/stats` and `/leaderboard`."""

from typing import cast

import discord
from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit, player_of
from bot.chat.easel import paint
from bot.chat.features.daily import DAILY_CHOICES
from bot.chat.pages.standings import leaderboard_page, ratings_page, stats_page
from solitaire.rules.variants import MATCH
from solitaire.service.dailies.calendar import day_of
from solitaire.service.errors import RefusedError
from solitaire.service.results import standings
from solitaire.service.results.recording import BOTH_DAILIES, Period

_PERIODS = {"Today": "today", "This week": "week", "All time": "all"}


@app_commands.command(description="Games, wins, best results, streaks and rating")
@app_commands.describe(player="Whose (default: yours)")
@guarded
async def stats(visit: Visit, player: discord.User | None = None) -> None:
    if player and player.id != visit.request.player.id and not isinstance(player, discord.Member):
        raise RefusedError("I show someone else's stats only in a server that they are in")
    who, service = player_of(player or visit.interaction.user), visit.service
    found = await standings.stats(service, visit.request.guild_id, who.id)
    theme, today = await visit.theme(), day_of(service.now())
    page = await paint(stats_page, who.name, found, today, theme)
    await visit.reply.send(page, private=False)


@app_commands.command(description="This server's daily standings, or its match ratings")
@app_commands.describe(period="For dailies (default: today)", game="Default: both dailies together")
@app_commands.choices(
    period=[app_commands.Choice(name=name, value=value) for name, value in _PERIODS.items()],
    game=[*DAILY_CHOICES, app_commands.Choice(name="Match ratings", value=MATCH.key)],
)
@app_commands.guild_only()
@guarded
async def leaderboard(visit: Visit, period: str = "today", game: str | None = None) -> None:
    service, request = visit.service, visit.request
    if game == MATCH.key:
        ratings = await standings.ratings(service, request.guild_id, request.player.id)
        page = ratings_page(ratings, request.player.name)
    else:
        key, span, today = game or BOTH_DAILIES, cast(Period, period), day_of(service.now())
        table = await standings.daily_table(
            service, request.guild_id, key, span, today, request.player.id
        )
        page = leaderboard_page(table, key, span)
    await visit.reply.send(page, private=False)


COMMANDS: Commands = (stats, leaderboard)
