"""Finding the game that a slash command means, or asking, and `/board`, which does no more."""

from bot.chat.answering.context import Context, Handler
from bot.chat.answering.router import Router, Tree
from bot.chat.api.errors import NoticeError
from bot.chat.features.stranded import count_as_here
from bot.chat.pages.prompts import elsewhere_page, which_game_page
from render.text.language import N_
from render.text.notices import Notice
from solitaire.service.games.execute import take_up
from solitaire.service.games.queries import Listed, games_of, list_games


def setup(router: Router, tree: Tree) -> None:
    router.on_game("show", show)
    router.on("dismiss", dismiss)
    brings = N_("Bring your game back to the bottom of the channel")
    tree.command(description=brings)(router.slash(board))


async def on_my_game(ctx: Context, action: str, handler: Handler, typed: str = "") -> None:
    """Act on the player's game in this channel, or of several the one last played."""
    here, elsewhere = await games_of(ctx.service, ctx.request, "running")
    if here := here or await list_games(ctx.service, ctx.player.id, "countdown"):
        game_id, seat = here[0].view.board
        await ctx.at_game(game_id, handler, *filter(None, [typed]), seat=seat)
    else:
        await ask_which(ctx, elsewhere, action, typed)


async def ask_which(ctx: Context, games: list[Listed], action: str, typed: str = "") -> None:
    if not games:
        raise NoticeError(Notice.NO_GAME.text())
    view, address = games[0]
    if len(games) == 1 and view.mode.takes_turns and address and action != "export":
        await ctx.reply.send(elsewhere_page(view, address))
    else:
        await ctx.reply.send(which_game_page(games, action, ctx.channel_id, typed))


async def board(ctx: Context) -> None:
    service, request = ctx.service, ctx.request
    here, elsewhere = await count_as_here(ctx, *await games_of(service, request, "running"))
    here += (await games_of(service, request, "invited"))[0]
    here += await list_games(service, ctx.player.id, "countdown")
    if not (here or elsewhere):
        here = (await games_of(service, request, "over"))[0][:1]
    games = here + elsewhere
    # A match elsewhere can't come here, so it is no reason to ask.
    can_come = here + [one for one in elsewhere if not one.view.mode.takes_turns]
    if len(can_come) == 1 and (here or len(games) == 1):
        await ctx.at_game(can_come[0].view.id, show, seat=can_come[0].view.board.seat)
    else:
        await ask_which(ctx, games, "show")


async def show(ctx: Context, game_id: int) -> None:
    if ctx.reply.source == "board":
        await ctx.show(await ctx.view_to_act(game_id))
    else:
        await ctx.show(await take_up(ctx.service, ctx.player, game_id))


async def dismiss(ctx: Context) -> None:
    await ctx.reply.dismiss()
