"""`/resign`, and the question that comes first."""

from functools import partial

from bot.chat.answering.context import Context
from bot.chat.answering.router import Router, Tree
from bot.chat.features.game_picker import ask_which, games_in_play
from bot.chat.features.moves import run
from bot.chat.pages.prompts import resign_page
from render.text.language import N_
from solitaire.service.games.commands import Resign


def setup(router: Router, tree: Tree) -> None:
    router.on_game("resign", ask_to_resign)
    router.on_game("concede", partial(run, command=Resign()))
    tree.command(description=N_("Give up your game"))(router.slash(resign))


async def resign(ctx: Context) -> None:
    here, elsewhere = await games_in_play(ctx)
    if len(meant := here or elsewhere) == 1:
        await ctx.at_game(meant[0].view.id, ask_to_resign, seat=meant[0].view.board.seat)
    else:
        await ask_which(ctx, here + elsewhere, "resign")


async def ask_to_resign(ctx: Context, game_id: int) -> None:
    ctx.seen_version = None  # the rival's move is no reason not to ask
    view = await ctx.view_to_act(game_id, on_turn=False)
    answer = ctx.reply.update if ctx.reply.source == "prompt" else ctx.reply.send
    await answer(resign_page(view, await ctx.address_of(game_id)))
