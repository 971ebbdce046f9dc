"""Finding the game that a slash command means, or asking, and `/board`, which does no more."""

import asyncio

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api.errors import NoticeError
from bot.chat.pages.prompts import elsewhere_page, which_game_page
from bot.chat.posting.reach import is_stranded
from render.text.language import N_
from render.text.notices import Notice
from solitaire.service.dailies.attempts import with_place_of_now
from solitaire.service.games.execute import take_up
from solitaire.service.games.queries import Listed, games_of, list_games
from solitaire.service.games.views import GameView
from solitaire.service.races.entering import race_in

_STILL_IN_MIND = 60  # seconds after a game has ended


async def games_in_play(ctx: Context) -> tuple[list[Listed], list[Listed]]:
    """Those in this channel, and the others. Those last played come first.

    A race is also here if its card is, or if it is on and no other game is here.
    """
    here, elsewhere = await games_of(ctx.service, ctx.request, "running")
    games = here + elsewhere + await list_games(ctx.service, ctx.player.id, "countdown")
    games.sort(key=lambda one: played_at(one.view), reverse=True)
    racing = [one.view.id for one in games if one.view.kind.period]
    called_here = await race_game_here(ctx) if racing else None
    near = {one.view.id for one in games if one.is_in(ctx.channel_id)}
    near = (near | {one for one in racing if one == called_here}) or set(racing[:1])
    return (
        [one for one in games if one.view.id in near],
        [one for one in games if one.view.id not in near],
    )


def played_at(view: GameView) -> float:
    """A race calls for its players at its start, whether or not they have opened their board."""
    return max(view.touched_at, view.kind.period[0] if view.kind.period else view.created_at)


async def race_game_here(ctx: Context) -> int | None:
    """The player's game in this channel's race, until the whole race is over."""
    race = await race_in(ctx.service, ctx.channel_id)
    return race.games.get(ctx.player.id) if race else None


async def just_left(ctx: Context, going: GameView) -> list[Listed]:
    """A game that the player has been at since, and that may have ended under their fingers."""
    ended = await list_games(ctx.service, ctx.player.id, "over", 1)
    since = ctx.service.now() - _STILL_IN_MIND
    left = [one for one in ended if one.is_in(ctx.channel_id) and one.view.updated_at > since]
    if (game_id := await race_game_here(ctx)) and not (view := await ctx.view(game_id)).is_in_play:
        left = [Listed(view, ctx.reply.address)]
    return [one for one in left if played_at(one.view) > played_at(going)]


async def on_my_game(ctx: Context, action: str, typed: str = "") -> None:
    """Act on the player's game in this channel, or of several the one last played."""
    here, elsewhere = await games_in_play(ctx)
    if not here:
        await ask_which(ctx, elsewhere, action, typed)
    elif left := await just_left(ctx, here[0].view):
        await ask_which(ctx, left + here, action, typed)
    else:
        await ctx.at_board(here[0].view.board, routes.actions[action], *filter(None, [typed]))


async def ask_which(ctx: Context, games: list[Listed], action: str, typed: str = "") -> None:
    if not games:
        raise NoticeError(Notice.NO_GAME.text())
    view, address = games[0]
    if len(games) == 1 and view.kind.stays_in_channel and address and action != "export":
        await ctx.reply.send(elsewhere_page(view, address))
    else:
        await ctx.reply.send(which_game_page(games, action, ctx.channel_id, typed))


@routes.command("board", N_("Bring your game back to the bottom of the channel"))
async def board(ctx: Context) -> None:
    service, request = ctx.service, ctx.request
    here, elsewhere = await games_in_play(ctx)
    games = here + await asyncio.gather(*(_here_if_stranded(ctx, one) for one in elsewhere))
    here = [one for one in games if one.is_in(ctx.channel_id)]
    elsewhere = [one for one in games if not one.is_in(ctx.channel_id)]
    here += (await games_of(service, request, "invited"))[0]
    if not (here or elsewhere):
        here = (await games_of(service, request, "over"))[0][:1]
    games = here + elsewhere
    # A match elsewhere can't come here, so it is no reason to ask.
    can_come = here + [one for one in elsewhere if not one.view.kind.stays_in_channel]
    if len(can_come) == 1 and (here or len(games) == 1):
        await ctx.at_board(can_come[0].view.board, show)
    else:
        await ask_which(ctx, games, "show")


async def _here_if_stranded(ctx: Context, game: Listed) -> Listed:
    """A match that can't be played where it is moves here when it is shown."""
    if game.address and await is_stranded(ctx.interaction, game.view, game.address):
        return game._replace(address=ctx.reply.address)
    return game


@routes.on_game("show")
async def show(ctx: Context, game_id: int) -> None:
    if ctx.reply.source == "board":
        await ctx.show(await ctx.view_to_act(game_id))
    else:
        view = await take_up(ctx.service, ctx.player, game_id)
        await ctx.show(await with_place_of_now(ctx.service, view))


@routes.on("own-board")
async def own_board(ctx: Context, game_id: str) -> None:
    """From a message that stays."""
    await ctx.at_board((await ctx.view(int(game_id))).board, show)


@routes.on("dismiss")
async def dismiss(ctx: Context) -> None:
    await ctx.reply.dismiss()
