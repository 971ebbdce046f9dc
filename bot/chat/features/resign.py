"""`/resign`, and the question that comes first."""

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.features.game_picker import ask_which, games_in_play
from bot.chat.features.moves import run
from bot.chat.pages.prompts import resign_page
from render.text.language import N_
from solitaire.service.games.commands import Resign
from solitaire.service.games.displays import display_of


@routes.command("resign", N_("Give up your game"))
async def resign(ctx: Context) -> None:
    here, elsewhere = await games_in_play(ctx)
    if len(meant := here or elsewhere) == 1:
        await ctx.at_board(meant[0].view.board, ask_to_resign)
    else:
        await ask_which(ctx, here + elsewhere, "resign")


@routes.on_game("resign")
async def ask_to_resign(ctx: Context, game_id: int) -> None:
    ctx.seen_version = None  # the rival's move is no reason not to ask
    view = await ctx.view_to_act(game_id, on_turn=False)
    display = await display_of(ctx.service, game_id)
    answer = ctx.reply.update if ctx.reply.source == "prompt" else ctx.reply.send
    await answer(resign_page(view, display.address if display else ctx.reply.address))


@routes.on_game("concede")
async def concede(ctx: Context, game_id: int) -> None:
    await run(ctx, game_id, Resign())
