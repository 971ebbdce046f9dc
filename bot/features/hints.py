"""The Hint button and `/hint`."""

import asyncio
from contextlib import suppress

from discord import app_commands

from bot import faults
from bot.features.choosing import on_my_game
from bot.guard import Commands, guarded
from bot.pages.look import Look
from bot.routes import deed
from bot.visit import Visit
from solitaire.service import acting, hinting
from solitaire.service.acting import Action
from solitaire.service.game import Game

_AT_ONCE = 0.1  # seconds


@app_commands.command(description="Show the next move of a winning line. Hints are counted")
@guarded
async def hint(visit: Visit) -> None:
    await on_my_game(visit, "hint")


@deed("hint")
async def give_hint(visit: Visit, action: Action) -> None:
    """A search can take seconds, and meanwhile the board says that the tap has arrived."""
    if visit.source != "board":
        await visit.bot.boards.show(visit, await hinting.hint(visit.service, action))
        return
    before = await visit.service.game(action.game_id)
    acting.check(before, action)
    advised = asyncio.create_task(hinting.hint(visit.service, action))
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
    with suppress(*faults.DISCORD_ERRORS):
        await visit.reply.update(page)


COMMANDS: Commands = (hint,)
