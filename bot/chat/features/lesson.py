"""The guided match, and the real one that it leads on to."""

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.features.challenge import challenge
from solitaire.service.lessons.start import start_lesson


@routes.on("lesson")
async def begin(ctx: Context, *_game: str) -> None:
    await ctx.show_new(start_lesson(ctx.service, ctx.request))


@routes.on("computer")
async def play_the_computer(ctx: Context, _game: str) -> None:
    await challenge(ctx, level="easy")
