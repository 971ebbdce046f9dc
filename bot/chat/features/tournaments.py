"""`/tournament`, and the buttons that its players use."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api.errors import NoticeError
from bot.chat.features.game_picker import own_board
from bot.chat.features.organising import organiser
from bot.chat.features.races import speed_of
from bot.chat.features.solo import game_choices, named_choices
from bot.chat.pages.page import jump_url
from bot.chat.pages.race import NO_COMPUTERS
from bot.chat.pages.tournament import standings_page
from bot.chat.posting.tournament_events import keep_event
from render.text import tournaments as text
from render.text.language import N_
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

# Translators: The choices of a tournament's format.
_FORMATS = named_choices(N_("cup"), N_("swiss"))
_SIMULTANEOUS = app_commands.Choice(name=N_("Simultaneous Solitaire"), value=SIMULTANEOUS)


@routes.command(
    "tournament", N_("Call a game night or a league: rounds, standings and a champion"), "members"
)
@app_commands.describe(
    format=N_("Cup: races for 2 to 25 (default). Swiss: two-player matches for 3 to 64"),
    rounds=N_("Default: 4 races, or enough matches to leave one player unbeaten"),
    game=N_("For a cup (default: Klondike)"),
    starts=N_("Such as 20:00, 8pm, friday 20:00 or in 2 hours (default: when you tap Start)"),
    days=N_("Makes it a league: each round of matches lasts this many days"),
    weekly=N_("Call it again every week, at the same time"),
)
@app_commands.choices(format=_FORMATS, game=[*game_choices(*SOLO_VARIANTS.values()), _SIMULTANEOUS])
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


def _check_channel(ctx: Context) -> None:
    ctx.check_server()
    if not ctx.reply.may_post:
        raise NoticeError(text.cannot_call())


@routes.on("tournament-again")
async def again(ctx: Context, tournament_id: str) -> None:
    _check_channel(ctx)
    async with ctx.posts.lock(card_of(ctx.request.id)):
        sequel = await entering.again(ctx.service, ctx.request, int(tournament_id))
        if sequel.id == ctx.request.id:
            await ctx.posts.show(ctx.reply, card_of(sequel.id), anew=True)
        else:
            await ctx.reply.say(text.joined_the_next(jump_url(sequel.address)))


@routes.on("tournament-join")
async def join(ctx: Context, tournament_id: str) -> None:
    await _on_the_card(ctx, tournament_id, partial(entering.join, ctx.service, ctx.player))


@routes.on("tournament-leave")
async def leave(ctx: Context, tournament_id: str) -> None:
    await _on_the_card(ctx, tournament_id, partial(entering.leave, ctx.service, ctx.player.id))


@routes.on("tournament-start")
async def start(ctx: Context, tournament_id: str) -> None:
    await _on_the_card(ctx, tournament_id, partial(organising.start, ctx.service, organiser(ctx)))


@routes.on("tournament-computer")
async def seat_computer(ctx: Context, tournament_id: str, choice: str) -> None:
    if choice == NO_COMPUTERS:
        act = partial(organising.drop_computers, ctx.service, organiser(ctx))
    else:
        act = partial(organising.add_computer, ctx.service, organiser(ctx), speed=speed_of(choice))
    await _on_the_card(ctx, tournament_id, act)


async def _on_the_card(
    ctx: Context, tournament_id: str, act: Callable[[int], Awaitable[Tournament]]
) -> None:
    """Join is on a player's own page of standings too."""
    tapped = ctx.interaction.message
    async with ctx.posts.lock(card_of(int(tournament_id))):
        tournament = await act(int(tournament_id))
        if tapped and tapped.flags.ephemeral:
            await ctx.reply.update(standings_page(tournament, ctx.player.id))
            return
        await ctx.posts.show(ctx.reply, card_of(tournament.id))
    if tournament.rounds:
        await ctx.reply.say(text.own_state(tournament, ctx.player.id))
    elif tournament.status != "open":
        await keep_event(ctx.service, ctx.boards.sender, tournament.id)


@routes.on("tournament-board")
async def my_board(ctx: Context, tournament_id: str) -> None:
    """Whoever has no game just now is told why."""
    tournament = await keeping.get(ctx.service, int(tournament_id))
    if game_id := tournament.game_of(ctx.player.id):
        await own_board(ctx, str(game_id))
    else:
        await ctx.reply.send(standings_page(tournament, ctx.player.id))


@routes.on("tournament")
async def show_standings(ctx: Context, tournament_id: str) -> None:
    tournament = await keeping.get(ctx.service, int(tournament_id))
    await ctx.reply.send(standings_page(tournament, ctx.player.id))
    if tournament.is_live:
        await ctx.posts.check_on(card_of(tournament.id))


@routes.on("tournament-page")
async def turn_page(ctx: Context, tournament_id: str, skip: str) -> None:
    tournament = await keeping.get(ctx.service, int(tournament_id))
    await ctx.reply.update(standings_page(tournament, ctx.player.id, int(skip)))
