"""The tools behind a tournament's Organise button. Each tap checks again who may use them."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api.errors import NoticeError
from bot.chat.pages import organising as pages
from bot.chat.pages.page import Page
from render.text.notices import Notice
from render.text.organising import no_longer_weekly, standings_file
from solitaire.service.tournaments import keeping, organising
from solitaire.service.tournaments.model import Tournament
from solitaire.service.tournaments.organising import Organiser, Ruling

Tool = Callable[..., Awaitable[Page]]  # of a context, a tournament, and a button's arguments


def organiser(ctx: Context) -> Organiser:
    manages = ctx.guild_id if ctx.interaction.permissions.manage_guild else None
    return Organiser(ctx.player.id, manages)


async def _own(ctx: Context, tournament_id: str) -> Tournament:
    tournament = await keeping.get(ctx.service, int(tournament_id))
    organising.check_organiser(tournament, organiser(ctx))
    return tournament


@routes.on("tournament-tools")
async def open_tools(ctx: Context, tournament_id: str) -> None:
    await ctx.reply.send(pages.tools_page(await _own(ctx, tournament_id)))


@routes.on("tournament-csv")
async def download(ctx: Context, tournament_id: str) -> None:
    tournament = await _own(ctx, tournament_id)
    await ctx.reply.send(Page().file("standings.csv", standings_file(tournament)))


def _tool(name: str) -> Callable[[Tool], object]:
    """For a handler whose page takes the place of the one that was tapped."""

    async def use(tool: Tool, ctx: Context, tournament_id: str, *arguments: str) -> None:
        await ctx.reply.update(await tool(ctx, await _own(ctx, tournament_id), *arguments))

    return lambda tool: routes.on(name)(partial(use, tool))


@_tool("tournament-back")
async def _back(_ctx: Context, tournament: Tournament) -> Page:
    return pages.tools_page(tournament)


@_tool("tournament-pause")
async def _pause(ctx: Context, tournament: Tournament, paused: str) -> Page:
    changed = await organising.pause(ctx.service, organiser(ctx), tournament.id, paused == "1")
    return pages.tools_page(changed)


@_tool("tournament-next")
async def _next(ctx: Context, tournament: Tournament) -> Page:
    return pages.tools_page(await organising.start(ctx.service, organiser(ctx), tournament.id))


@_tool("tournament-once")
async def _once(ctx: Context, tournament: Tournament) -> Page:
    changed = await organising.stop_repeating(ctx.service, organiser(ctx), tournament.id)
    return pages.tools_page(changed, no_longer_weekly())


@_tool("tournament-ending")
async def _ending(_ctx: Context, tournament: Tournament) -> Page:
    return pages.ending_page(tournament) if tournament.is_live else pages.tools_page(tournament)


@_tool("tournament-end")
async def _end(ctx: Context, tournament: Tournament, count: str) -> Page:
    ended = await organising.end_early(
        ctx.service, organiser(ctx), tournament.id, count=count == "1"
    )
    return pages.tools_page(ended)


@_tool("tournament-player")
async def _player(_ctx: Context, tournament: Tournament, _menu: str, number: str) -> Page:
    return pages.player_page(tournament, int(number))


@_tool("tournament-removing")
async def _removing(_ctx: Context, tournament: Tournament, number: str) -> Page:
    return pages.removal_page(tournament, int(number))


@_tool("tournament-remove")
async def _remove(ctx: Context, tournament: Tournament, number: str) -> Page:
    changed = await organising.remove(ctx.service, organiser(ctx), tournament.id, int(number))
    return pages.player_page(changed, int(number))


@_tool("tournament-readmit")
async def _readmit(ctx: Context, tournament: Tournament, number: str) -> Page:
    changed = await organising.readmit(ctx.service, organiser(ctx), tournament.id, int(number))
    return pages.player_page(changed, int(number))


@_tool("tournament-result")
async def _result(_ctx: Context, tournament: Tournament, number: str, index: str) -> Page:
    if (fixture := tournament.fixture_of(int(number), int(index))) is None:
        raise NoticeError(Notice.UNKNOWN_CHOICE.text())
    return pages.result_page(tournament, int(number), int(index), fixture)


@_tool("tournament-rule")
async def _rule(ctx: Context, tournament: Tournament, number: str, index: str, choice: str) -> Page:
    ruling = int(choice) if choice.isdecimal() else cast(Ruling, choice)
    changed = await organising.correct(
        ctx.service, organiser(ctx), tournament.id, int(index), int(number), ruling
    )
    return pages.player_page(changed, int(number))
