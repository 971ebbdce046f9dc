"""`/challenge`, its answers, and rematches."""

import logging
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.chat import channels, errors
from bot.chat.context import Context, player_of
from bot.chat.errors import NoticeError
from bot.chat.features.moves import run
from bot.chat.pages.options import Options
from bot.chat.pages.page import Page
from bot.chat.pages.prompts import way_to
from bot.chat.router import Router, Tree
from render.text import challenges
from render.text.language import N_
from render.text.notices import Notice
from solitaire.service.addresses import Address
from solitaire.service.games import commands, displays, lobby
from solitaire.service.games.model import Pace, Terms
from solitaire.service.games.views import GameView
from solitaire.service.players.model import ANYONE, COMPUTER, Player
from solitaire.service.servers.settings import settings_of

log = logging.getLogger(__name__)


def setup(router: Router, tree: Tree) -> None:
    router.on_game("accept", accept)
    router.on_game("decline", partial(run, command=commands.Decline()))
    router.on_game("withdraw", partial(run, command=commands.Withdraw()))
    router.on_game("rematch", rematch)
    plays = N_("Play two-player Double Solitaire against a friend, anyone, or me")
    tree.command(description=plays)(router.slash(challenge))


@app_commands.describe(
    opponent=N_("Who to play. Pick me for the computer, or nobody for an open challenge"),
    pace=N_("Live: 2 minutes to move (default). Relaxed: 24 hours a turn"),
    legs=N_("With 2, you swap layouts for a second leg and the totals decide"),
    thread=N_("Play in a thread of its own (default: as this server has chosen)"),
    level=N_("Play the computer, at this level"),
)
async def challenge(
    ctx: Context,
    opponent: discord.User | None = None,
    pace: Pace = "live",
    legs: Literal[1, 2] = 1,
    thread: bool | None = None,
    level: Literal["easy", "hard"] | None = None,
) -> None:
    channel = ctx.interaction.channel
    has_threads = isinstance(channel, discord.TextChannel)
    wanted = (await settings_of(ctx.service, ctx.guild_id)).threads if thread is None else thread
    terms = Terms(pace, two_legs=legs == 2, thread=wanted and has_threads, level=level or "hard")
    if opponent is None:
        guest = Player(COMPUTER if level else ANYONE)
    elif opponent == ctx.interaction.client.user:
        guest = Player(COMPUTER)
    elif opponent.bot:
        raise NoticeError(Notice.OTHER_BOT.text())
    elif level:
        raise NoticeError(Notice.LEVEL_AND_OPPONENT.text())
    else:
        guest = player_of(opponent)
    async with ctx.boards.lock(ctx.request.id):
        view = await lobby.challenge(ctx.service, ctx.request, guest, terms)
        await ctx.show(view)
        await _to_thread_if_asked(ctx, view)
    if view.against_computer and pace == "relaxed":
        await ctx.reply.say(Notice.NO_CLOCK.text())
    if thread and not (has_threads or isinstance(channel, discord.Thread)):
        await ctx.reply.say(Notice.NO_THREADS_HERE.text())
    if not (view.against_computer or ctx.reply.may_post):
        await ctx.reply.say(Notice.NO_REMINDERS.text())


async def accept(ctx: Context, game_id: int) -> None:
    view = await ctx.execute(game_id, commands.Accept())
    await ctx.show(view)
    await _to_thread_if_asked(ctx, view)


async def _to_thread_if_asked(ctx: Context, view: GameView) -> None:
    """The board is shown first, so that a thread that can't be made costs nothing."""
    client, in_thread = ctx.interaction.client, isinstance(ctx.interaction.channel, discord.Thread)
    if in_thread or not (view.terms.thread and view.status == "running"):
        return
    display = await displays.display_for(ctx.service, view, ctx.reply.address)
    try:
        thread = await channels.start_thread(client, display.address, challenges.thread_name(view))

        async def attempt(pictures: bool) -> Address:
            page = await ctx.boards.page(view, Options(pictures))
            return await channels.post(client, thread, page)

        address = await ctx.boards.uploads.if_allowed(thread.channel_id, attempt)
    except errors.DISCORD_ERRORS as error:
        log.info("No thread in channel %s: %s", ctx.channel_id, error)
        await ctx.reply.say(Notice.NO_THREAD.text())
        return
    await displays.move(ctx.service, display, address)
    # The challenge stays where it is, as the thread's first message. It links to the thread,
    # since the board will not stay the same message.
    signpost = Page().text(challenges.in_the_thread(view)).buttons([way_to(thread)])
    await channels.edit(client, display.address, signpost)


async def rematch(ctx: Context, game_id: int) -> None:
    async with ctx.boards.lock(ctx.request.id):
        await ctx.show(await lobby.rematch(ctx.service, ctx.request, game_id), anew=True)
