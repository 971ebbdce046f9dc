"""`/challenge`, its answers, and rematches."""

import logging
from typing import Literal

import discord
from discord import app_commands

from bot.chat import channels, errors
from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit, player_of
from bot.chat.pages import status
from bot.chat.pages.page import Page
from bot.chat.pages.prompts import way_to
from bot.chat.router import deed
from solitaire.service.errors import RefusedError
from solitaire.service.games import lobby
from solitaire.service.games.execute import Action
from solitaire.service.games.model import Game, Pace, Terms
from solitaire.service.players.model import ANYONE, COMPUTER, Player

log = logging.getLogger(__name__)


@app_commands.command(
    description="Play two-player Double Solitaire against a friend, anyone, or me"
)
@app_commands.describe(
    opponent="Who to play. Pick me for the computer, or nobody for an open challenge",
    pace="Live: 2 minutes to move (default). Relaxed: 24 hours a turn",
    legs="With 2, you swap layouts for a second leg and the totals decide",
    thread="Play in a thread of its own",
    level="Play the computer, at this level",
)
@guarded
async def challenge(
    visit: Visit,
    opponent: discord.User | None = None,
    pace: Pace = "live",
    legs: Literal[1, 2] = 1,
    thread: bool = False,
    level: Literal["easy", "hard"] | None = None,
) -> None:
    terms = Terms(pace, two_legs=legs == 2, thread=thread, level=level or "hard")
    is_me = opponent is not None and visit.bot.user is not None and opponent.id == visit.bot.user.id
    if is_me or (level and opponent is None):
        guest = Player(COMPUTER, f"{terms.level.capitalize()} computer")
    elif opponent is None:
        guest = Player(ANYONE, "Anyone")
    elif opponent.bot:
        raise RefusedError("That bot doesn't play solitaire. Challenge me instead")
    elif level:
        raise RefusedError(
            "A level is for playing the computer. Leave out the level or the opponent"
        )
    else:
        guest = player_of(opponent)
    async with visit.bot.boards.lock(visit.request.id):
        game = await lobby.challenge(visit.service, visit.request, guest, terms)
        await visit.bot.boards.show(visit, game)
        await _to_thread_if_asked(visit, game)
    if not (game.against_computer or visit.may_post):
        await visit.reply.say(
            "I lack the View Channel or Send Messages permission here. You can play, but "
            "reminders may not arrive, and nobody forfeits without one."
        )


@deed("accept")
async def accept(visit: Visit, action: Action) -> None:
    game = await lobby.accept(visit.service, visit.request, action.game_id)
    await visit.bot.boards.show(visit, game)
    await _to_thread_if_asked(visit, game)


async def _to_thread_if_asked(visit: Visit, game: Game) -> None:
    """The board is shown first, so that a thread that can't be made costs nothing."""
    old, boards = game.place, visit.bot.boards
    wanted = game.details.terms.thread and game.status == "running"
    if (
        not wanted
        or old.message_id is None
        or isinstance(visit.interaction.channel, discord.Thread)
    ):
        return
    name = " v ".join(player.name for player in game.players)
    try:
        thread = await visit.bot.http.start_thread_with_message(
            old.channel_id, old.message_id, name=name, auto_archive_duration=4320
        )
        await boards.move_to_thread(game, int(thread["id"]))
    except errors.DISCORD_ERRORS as error:
        log.info("No thread in channel %s: %s", old.channel_id, error)
        await visit.reply.say(
            "I couldn't open a thread, so the match stays here. A thread needs the permissions "
            "Create Public Threads, Send Messages in Threads and Read Message History."
        )
        return
    signpost = Page().text(
        f"{status.seat_name(game, 0)} plays {status.seat_name(game, 1)} in the thread."
    )
    signpost.buttons([way_to(game)])
    await channels.edit(visit.bot, old.channel_id, old.message_id, signpost)


@deed("decline")
async def decline(visit: Visit, action: Action) -> None:
    game = await lobby.decline(visit.service, visit.request, action.game_id)
    await visit.bot.boards.show(visit, game)


@deed("withdraw")
async def withdraw(visit: Visit, action: Action) -> None:
    game = await lobby.withdraw(visit.service, visit.request, action.game_id)
    await visit.bot.boards.show(visit, game)


@deed("rematch")
async def rematch(visit: Visit, action: Action) -> None:
    async with visit.bot.boards.lock(visit.request.id):
        game = await lobby.rematch(visit.service, visit.request, action.game_id)
        await visit.bot.boards.show(visit, game, anew=True)


COMMANDS: Commands = (challenge,)
