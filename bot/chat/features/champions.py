"""`/champions`."""

from functools import partial

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Page
from render.text import seasons
from render.text.language import N_, _
from solitaire.service.seasons import titles
from solitaire.service.seasons.titles import PAGE


@routes.command("champions", N_("Who has won this server's months and tournaments"), "members")
async def champions(ctx: Context) -> None:
    await ctx.reply.send(await _page(ctx, 0), private=False)


@routes.on("champions")
async def turn_page(ctx: Context, skip: str) -> None:
    await ctx.reply.update(await _page(ctx, int(skip)))


async def _page(ctx: Context, skip: int) -> Page:
    ctx.check_server()
    await ctx.roster.seen(ctx.guild_id, ctx.player.id)
    fetch = partial(titles.champions, ctx.service, ctx.guild_id, skip)
    rows = (await ctx.roster.without_leavers(ctx.guild_id, fetch)).rows
    async with ctx.in_public():
        newer = Button(_("Newer"), custom_id("champions", skip - PAGE))
        older = Button(_("Older"), custom_id("champions", skip + PAGE))
        page = Page().text(*seasons.champions(rows[:PAGE]))
        return page.buttons([newer] * (skip > 0) + [older] * (len(rows) > PAGE))
