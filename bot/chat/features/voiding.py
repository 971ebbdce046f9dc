"""`/void-result`: pick one of a player's results, and confirm."""

from datetime import date
from typing import cast, get_args

import discord
from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context, player_of
from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import MAX_OPTIONS, Button, Option, Page
from render.text import voiding as text
from render.text.language import N_, _
from render.text.markup import bold, plain
from solitaire.service.ratings.model import Pool
from solitaire.service.results import voiding
from solitaire.service.results.model import DailyWin


@routes.command("void-result", N_("Void one match, race or daily win in this server"), "admins")
@app_commands.describe(player=N_("Whose. For someone who has left, paste their user id"))
async def offer(ctx: Context, player: discord.User) -> None:
    ctx.check_admin()
    heading = Page().text(bold(plain(player_of(player).name)))
    await ctx.reply.send(await _with_results(ctx, heading, player.id, 0))


@routes.on("void-list")
async def turn_page(ctx: Context, player_id: str, skip: str) -> None:
    ctx.check_admin()
    await ctx.reply.update(await _with_results(ctx, Page(), int(player_id), int(skip)))


async def _with_results(ctx: Context, page: Page, player_id: int, skip: int) -> Page:
    found = await voiding.results_of(ctx.service, ctx.guild_id, player_id, skip, MAX_OPTIONS + 1)
    if not found:
        return page.text(text.none_stand())
    options = [
        Option(text.label(one), _value(one), text.description(one)[:100])
        for one in found[:MAX_OPTIONS]
    ]
    page.text(text.which_one()).menu(custom_id("void-ask", player_id), _("Pick a result"), options)
    buttons = []
    if skip:
        buttons.append(Button(_("Newer"), custom_id("void-list", player_id, skip - MAX_OPTIONS)))
    if len(found) > MAX_OPTIONS:
        buttons.append(Button(_("Older"), custom_id("void-list", player_id, skip + MAX_OPTIONS)))
    return page.buttons(buttons)


def _value(result: voiding.Contested | DailyWin) -> str:
    """A pool and an id, or a daily's game and day."""
    if isinstance(result, DailyWin):
        return f"{result.key} {result.day}"
    return f"{result.pool} {result.id}"


@routes.on("void-ask")
async def ask(ctx: Context, player_id: str, value: str) -> None:
    ctx.check_admin()
    kind, which = value.split()
    if kind not in get_args(Pool):
        lines = text.daily_question(kind, date.fromisoformat(which))
    elif found := await voiding.contested(
        ctx.service, cast(Pool, kind), int(which), int(player_id)
    ):
        lines = text.question(found)
    else:
        await ctx.reply.update(Page().text(text.done(stood=False)))
        return
    # The way back comes first, where a second tap is most likely to land.
    back = Button(_("Let it stand"), custom_id("void-list", player_id, 0))
    yes = Button(_("Void it"), custom_id("void", player_id, kind, which), "red")
    await ctx.reply.update(Page().text(*lines).buttons([back, yes]))


@routes.on("void")
async def void(ctx: Context, player_id: str, kind: str, which: str) -> None:
    ctx.check_admin()
    service, guild_id = ctx.service, ctx.guild_id
    if kind in get_args(Pool):
        stood = await voiding.void_result(service, guild_id, cast(Pool, kind), int(which))
    else:
        day = date.fromisoformat(which)
        stood = await voiding.void_daily_win(service, guild_id, int(player_id), kind, day)
    more = Button(_("Void another"), custom_id("void-list", player_id, 0))
    await ctx.reply.update(Page().text(text.done(stood)).buttons([more]))
