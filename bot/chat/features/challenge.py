"""`/challenge`, its answers, and rematches."""

import logging
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context, player_of
from bot.chat.api import channels, errors
from bot.chat.api.errors import NoticeError
from bot.chat.features.solo import named_choices
from bot.chat.pages.page import Page
from bot.chat.pages.prompts import way_to
from render.text import challenges as text
from render.text.language import N_
from render.text.notices import Notice
from solitaire.service.games import commands, displays
from solitaire.service.games.views import GameView
from solitaire.service.matches import challenges
from solitaire.service.matches.kind import Match
from solitaire.service.matches.model import Pace, Terms
from solitaire.service.players.model import ANYONE, COMPUTER, Player
from solitaire.service.servers.settings import settings_of
from solitaire.solver.players.opponent import Level

log = logging.getLogger(__name__)
# Translators: The choices of a match's pace: two minutes to move, or a day.
_PACES = named_choices(N_("live"), N_("relaxed"))
# Translators: The choices of the computer's level.
_LEVELS = named_choices(N_("easy"), N_("medium"), N_("hard"), N_("expert"))


@routes.command("challenge", N_("Play two-player Double Solitaire against a friend, anyone, or me"))
@app_commands.describe(
    opponent=N_("Who to play. Pick me for the computer, or nobody for an open challenge"),
    pace=N_("Live: 2 minutes to move (default in my servers). Relaxed: 24 hours a turn"),
    legs=N_("With 2, you swap layouts for a second leg and the totals decide"),
    thread=N_("Play in a thread of its own (default: as this server has chosen)"),
    level=N_("Play the computer, at this level"),
)
@app_commands.choices(pace=_PACES, level=_LEVELS)
async def challenge(
    ctx: Context,
    opponent: discord.User | None = None,
    pace: Pace | None = None,
    legs: Literal[1, 2] = 1,
    thread: bool | None = None,
    level: Level | None = None,
) -> None:
    if opponent is None:
        guest = Player(COMPUTER if level else ANYONE)
    else:
        guest = as_guest(ctx, player_of(opponent), is_bot=opponent.bot)
    if level and guest.id != COMPUTER:
        raise NoticeError(Notice.LEVEL_AND_OPPONENT.text())
    await invite(ctx, guest, pace, legs == 2, thread, level or "hard")


@routes.on_user(N_("Challenge to Solitaire"))
async def challenge_user(ctx: Context, user: discord.User) -> None:
    await challenge(ctx, user)


def as_guest(ctx: Context, person: Player, *, is_bot: bool) -> Player:
    me = ctx.interaction.client.user
    if me and person.id == me.id:
        return Player(COMPUTER)
    if is_bot:
        raise NoticeError(Notice.OTHER_BOT.text())
    return person


async def invite(
    ctx: Context,
    guest: Player,
    pace: Pace | None = None,
    two_legs: bool = False,
    thread: bool | None = None,
    level: Level = "hard",
) -> None:
    channel, reply = ctx.interaction.channel, ctx.reply
    has_threads = isinstance(channel, discord.TextChannel) and not reply.is_visit
    wanted = (await settings_of(ctx.service, ctx.guild_id)).threads if thread is None else thread
    # A visitor's reminder may not arrive, and then two minutes would be over unnoticed.
    usual: Pace = "relaxed" if reply.is_visit else "live"
    terms = Terms(pace or usual, two_legs=two_legs, thread=wanted and has_threads, level=level)
    if guest.id != COMPUTER:
        _check_seen(ctx)
    async with ctx.boards.lock(ctx.request.id):
        view = await challenges.challenge(ctx.service, ctx.request, guest, terms)
    async with ctx.boards.lock(view.id):  # theirs, if they had asked first
        await ctx.show(view, anew=view.id != ctx.request.id)
        await _to_thread_if_asked(ctx, view)
    if view.against_computer and pace == "relaxed":
        await reply.say(Notice.NO_CLOCK.text())
    if thread and not (has_threads or isinstance(channel, discord.Thread)):
        in_a_server = ctx.interaction.guild_id and reply.is_visit
        await reply.say(
            (Notice.NO_THREADS_ON_A_VISIT if in_a_server else Notice.NO_THREADS_HERE).text()
        )
    if not view.against_computer:
        if reply.is_hidden and view.status == "invited":  # and nothing had told so beforehand
            await ctx.execute(view.id, commands.Withdraw())
        _check_seen(ctx)
        if not (reply.is_visit or reply.may_post):
            await reply.say(Notice.NO_REMINDERS.text())


def _check_seen(ctx: Context) -> None:
    if ctx.reply.is_hidden:
        raise NoticeError(Notice.CHALLENGE_IS_HIDDEN.text())


@routes.on_game("accept")
async def accept(ctx: Context, game_id: int) -> None:
    view = await ctx.execute(game_id, commands.Accept())
    await ctx.show(view)
    await _to_thread_if_asked(ctx, view)


async def _to_thread_if_asked(ctx: Context, view: GameView) -> None:
    """The board is shown first, so that a thread that can't be made costs nothing."""
    client, in_thread = ctx.interaction.client, isinstance(ctx.interaction.channel, discord.Thread)
    is_wanted = Match.of(view).terms.thread and view.status == "running"
    if in_thread or ctx.reply.is_visit or not is_wanted:
        return
    display = await displays.display_for(ctx.service, view, ctx.reply.address)
    try:
        async with ctx.languages.for_board(view, ctx.reply.address, ctx.player.id):
            thread = await channels.start_thread(client, display.address, text.thread_name(view))
            address = await ctx.boards.sender.draw_and_post(thread, partial(ctx.boards.page, view))
            signpost = Page().text(text.in_the_thread(view)).buttons([way_to(thread)])
    except errors.DISCORD_ERRORS as error:
        log.info("No thread in channel %s: %s", ctx.channel_id, error)
        await ctx.reply.say(Notice.NO_THREAD.text())
        return
    await displays.move(ctx.service, display, address)
    # The challenge stays where it is, as the thread's first message. It links to the thread,
    # since the board will not stay the same message.
    await channels.edit(client, display.address, signpost)


@routes.on_game("rematch")
async def rematch(ctx: Context, game_id: int) -> None:
    view = await ctx.show_new(challenges.rematch(ctx.service, ctx.request, game_id))
    if ctx.reply.is_hidden and not view.against_computer:
        await ctx.reply.say(Notice.REMATCH_IS_HIDDEN.text())
