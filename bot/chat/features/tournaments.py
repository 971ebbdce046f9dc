"""`/tournament`, and the buttons that its players use."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast, get_args

from discord import app_commands

from bot.chat.answering.context import Context
from bot.chat.answering.router import Router, Tree
from bot.chat.api.errors import NoticeError
from bot.chat.features.game_picker import own_board
from bot.chat.features.organising import organiser
from bot.chat.features.solo import game_choices
from bot.chat.pages.page import jump_url
from bot.chat.pages.race import NO_COMPUTERS
from bot.chat.pages.tournament import standings_page
from bot.chat.posting.tournament_events import keep_event
from render.text import tournaments as text
from render.text.language import N_
from render.text.notices import Notice
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.tournaments import entering, keeping, organising, times
from solitaire.service.tournaments.model import (
    MOST_DAYS,
    MOST_ROUNDS,
    SIMULTANEOUS,
    FormatKey,
    Terms,
    Tournament,
    card_of,
)
from solitaire.solver.players.racer import Speed

Act = Callable[..., Awaitable[Tournament]]  # of a context, a tournament's id and a menu's choice
# Translators: The choices of a tournament's format.
_FORMATS = [app_commands.Choice(name=one, value=one) for one in (N_("cup"), N_("swiss"))]
_SIMULTANEOUS = app_commands.Choice(name=N_("Simultaneous Solitaire"), value=SIMULTANEOUS)


def setup(router: Router, tree: Tree) -> None:
    for name, act in {"join": _join, "leave": _leave, "start": _start, "computer": _seat}.items():
        router.on(f"tournament-{name}", partial(on_the_card, cast(Act, act)))
    router.on("tournament", show_standings)
    router.on("tournament-page", turn_page)
    router.on("tournament-board", my_board)
    router.on("tournament-again", again)

    @app_commands.describe(
        format=N_("Cup: races for 2 to 25 (default). Swiss: two-player matches for 3 to 64"),
        rounds=N_("Default: 4 races, or enough matches to leave one player unbeaten"),
        game=N_("For a cup (default: Klondike)"),
        starts=N_("Such as 20:00, 8pm, friday 20:00 or in 2 hours (default: when you tap Start)"),
        days=N_("Makes it a league: each round of matches lasts this many days"),
        weekly=N_("Call it again every week, at the same time"),
    )
    @app_commands.choices(
        format=_FORMATS, game=[*game_choices(*SOLO_VARIANTS.values()), _SIMULTANEOUS]
    )
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    async def tournament(
        ctx: Context,
        format: FormatKey | None = None,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        game: str | None = None,
        starts: app_commands.Range[str, 1, times.LONGEST] | None = None,
        days: app_commands.Range[int, 1, MOST_DAYS] | None = None,
        weekly: bool = False,
    ) -> None:
        terms = Terms(format or ("swiss" if days else "cup"), rounds, game or Terms.game, days)
        if days and terms.format == "cup":
            raise NoticeError(text.days_need_a_swiss())
        if game and terms.format == "swiss":
            raise NoticeError(text.game_needs_a_cup())
        if weekly and not starts:
            raise NoticeError(text.weekly_needs_a_time())
        await call(ctx, terms, starts, weekly)

    calls = N_("Call a game night or a league: rounds, standings and a champion")
    tree.command(description=calls)(router.slash(tournament))


def _check_channel(ctx: Context) -> None:
    ctx.check_server()
    if not ctx.reply.may_post:
        raise NoticeError(text.cannot_call())


async def call(ctx: Context, terms: Terms, starts: str | None, weekly: bool) -> None:
    _check_channel(ctx)
    service, appointment, is_a_guess = ctx.service, None, False
    if starts:
        appointment, is_a_guess = await times.appointment_for(service, ctx.guild_id, starts, weekly)
    async with ctx.posts.lock(card_of(ctx.request.id)):
        tournament = await entering.call(service, ctx.request, terms, appointment)
        await ctx.posts.show(ctx.reply, card_of(tournament.id), anew=True)
    if is_a_guess:
        await ctx.reply.say(text.zone_is_unknown())
    await keep_event(service, ctx.boards.sender, tournament.id)


async def again(ctx: Context, tournament_id: str) -> None:
    _check_channel(ctx)
    async with ctx.posts.lock(card_of(ctx.request.id)):
        sequel = await entering.again(ctx.service, ctx.request, int(tournament_id))
        if sequel.id == ctx.request.id:
            await ctx.posts.show(ctx.reply, card_of(sequel.id), anew=True)
        else:
            await ctx.reply.say(text.joined_the_next(jump_url(sequel.address)))


async def on_the_card(act: Act, ctx: Context, tournament_id: str, *choice: str) -> None:
    """Join is on a player's own page of standings too."""
    tapped = ctx.interaction.message
    async with ctx.posts.lock(card_of(int(tournament_id))):
        tournament = await act(ctx, int(tournament_id), *choice)
        if tapped and tapped.flags.ephemeral:
            await ctx.reply.update(standings_page(tournament, ctx.player.id))
            return
        await ctx.posts.show(ctx.reply, card_of(tournament.id))
    if tournament.rounds:
        await ctx.reply.say(text.own_state(tournament, ctx.player.id))
    elif tournament.status != "open":
        await keep_event(ctx.service, ctx.boards.sender, tournament.id)


async def _join(ctx: Context, tournament_id: int) -> Tournament:
    return await entering.join(ctx.service, ctx.player, tournament_id)


async def _leave(ctx: Context, tournament_id: int) -> Tournament:
    return await entering.leave(ctx.service, ctx.player.id, tournament_id)


async def _start(ctx: Context, tournament_id: int) -> Tournament:
    return await organising.start(ctx.service, organiser(ctx), tournament_id)


async def _seat(ctx: Context, tournament_id: int, choice: str) -> Tournament:
    if choice == NO_COMPUTERS:
        return await organising.drop_computers(ctx.service, organiser(ctx), tournament_id)
    if choice not in get_args(Speed):
        raise NoticeError(Notice.UNKNOWN_CHOICE.text())
    return await organising.add_computer(
        ctx.service, organiser(ctx), tournament_id, cast(Speed, choice)
    )


async def my_board(ctx: Context, tournament_id: str) -> None:
    """Whoever has no game just now is told why."""
    tournament = await keeping.get(ctx.service, int(tournament_id))
    if game_id := tournament.game_of(ctx.player.id):
        await own_board(ctx, str(game_id))
    else:
        await ctx.reply.send(standings_page(tournament, ctx.player.id))


async def show_standings(ctx: Context, tournament_id: str) -> None:
    tournament = await keeping.get(ctx.service, int(tournament_id))
    await ctx.reply.send(standings_page(tournament, ctx.player.id))
    if tournament.is_live:
        await ctx.posts.check_on(card_of(tournament.id))


async def turn_page(ctx: Context, tournament_id: str, skip: str) -> None:
    tournament = await keeping.get(ctx.service, int(tournament_id))
    await ctx.reply.update(standings_page(tournament, ctx.player.id, int(skip)))
