"""The Hint button and `/hint`."""

import asyncio
from contextlib import suppress

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api import errors
from bot.chat.features.game_picker import on_my_game
from bot.chat.pages.options import Options
from render.text.language import N_
from solitaire.service.games.commands import Hint

_AT_ONCE = 0.1  # seconds


@routes.command("hint", N_("Show the next move of a winning line. Hints are counted"))
async def hint(ctx: Context) -> None:
    await on_my_game(ctx, "hint")


@routes.on_game("hint")
async def give_hint(ctx: Context, game_id: int) -> None:
    """A search can take seconds, and meanwhile the board says that the tap has arrived."""
    before = await ctx.view_to_act(game_id) if ctx.reply.source == "board" else None
    advised = asyncio.create_task(ctx.execute(game_id, Hint()))
    _, is_slow = await asyncio.wait([advised], timeout=_AT_ONCE)

    async def update(*, thinking: bool) -> None:
        if before and is_slow:
            options = Options(ctx.reply.may_attach, thinking=thinking)
            async with ctx.languages.for_board(before, ctx.reply.address, ctx.player.id):
                page = await ctx.boards.page(before, options)
            with suppress(*errors.DISCORD_ERRORS):
                await ctx.reply.update(page)

    await update(thinking=True)
    try:
        view = await advised
    except Exception:
        await update(thinking=False)
        raise
    await ctx.show(view)
