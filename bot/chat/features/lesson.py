"""The guided match, and the real one that it leads on to."""

from bot.chat.answering.context import Context
from bot.chat.answering.router import Router, Tree
from bot.chat.features.challenge import challenge
from bot.chat.features.moves import run
from solitaire.service.games.commands import NAMED
from solitaire.service.lessons.start import start_lesson


def setup(router: Router, _tree: Tree) -> None:
    router.on("lesson", begin)
    router.on("computer", play_the_computer)
    router.on_game("skip", skip)


async def begin(ctx: Context, *_game: str) -> None:
    async with ctx.boards.lock(ctx.request.id):
        await ctx.show(await start_lesson(ctx.service, ctx.request), anew=True)


async def skip(ctx: Context, game_id: int) -> None:
    await run(ctx, game_id, NAMED["skip"])


async def play_the_computer(ctx: Context, _game: str) -> None:
    await challenge(ctx, level="easy")
