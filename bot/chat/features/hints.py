"""The Hint button and `/hint`."""

import asyncio
from contextlib import suppress

from discord import app_commands

from bot.chat import errors
from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.features.game_picker import on_my_game
from bot.chat.pages.options import Look
from bot.chat.router import deed
from solitaire.service.games import execute, hints
from solitaire.service.games.execute import Action
from solitaire.service.games.model import Game

_AT_ONCE = 0.1  # seconds


@app_commands.command(description="Show the next move of a winning line. Hints are counted")
@guarded
async def hint(visit: Visit) -> None:
    await on_my_game(visit, "hint")


@deed("hint")
async def give_hint(visit: Visit, action: Action) -> None:
    """A search can take seconds, and meanwhile the board says that the tap has arrived."""
    if visit.source != "board":
        await visit.bot.boards.show(visit, await hints.hint(visit.service, action))
        return
    before = await visit.service.game(action.game_id)
    execute.check(before, action)
    advised = asyncio.create_task(hints.hint(visit.service, action))
    _, is_slow = await asyncio.wait([advised], timeout=_AT_ONCE)
    if is_slow:
        await _update(visit, before, thinking=True)
    try:
        game = await advised
    except Exception:
        if is_slow:
            await _update(visit, before, thinking=False)
        raise
    await visit.bot.boards.show(visit, game)


async def _update(visit: Visit, game: Game, *, thinking: bool) -> None:
    page = await visit.bot.boards.page(game, Look(visit.may_attach, thinking=thinking))
    with suppress(*errors.DISCORD_ERRORS):
        await visit.reply.update(page)


COMMANDS: Commands = (hint,)
