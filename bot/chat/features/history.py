"""Last moves: the whole of a match, for whoever asks."""

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.pages.history import history_page
from solitaire.service.matches.history import moves_of


@routes.on("moves")
async def show_moves(ctx: Context, game_id: str, number: str = "") -> None:
    view, legs = await moves_of(ctx.service, ctx.player.id, int(game_id))
    page = await ctx.paint(history_page, view, legs, int(number) if number else None)
    await (ctx.reply.update(page) if number else ctx.reply.send(page))
