"""Finding the game that a slash command means, or asking, and `/board`, which does no more."""

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.pages.prompts import elsewhere_page, which_game_page
from bot.chat.router import deed, do, route
from solitaire.service.errors import RefusedError
from solitaire.service.games import execute
from solitaire.service.games.execute import Action
from solitaire.service.games.model import Game
from solitaire.service.games.queries import finished_games, games_of, running_games

NO_GAME = "You have no game going. Start one with `/play`, `/daily` or `/challenge`"


async def on_my_game(visit: Visit, deed: str, typed: str = "") -> None:
    """Act on the player's only running game in this channel. In any other case, ask."""
    here, elsewhere = await running_games(visit.service, visit.request)
    if len(here) == 1:
        await do(visit, deed, here[0].id, None, *filter(None, [typed]))
    else:
        await ask_which(visit, here + elsewhere, deed, typed)


async def ask_which(visit: Visit, games: list[Game], deed: str, typed: str = "") -> None:
    request = visit.request
    if not games:
        raise RefusedError(NO_GAME)
    if len(games) == 1 and deed == "resign":
        await do(visit, deed, games[0].id, None)
    elif len(games) == 1 and games[0].kind == "match" and deed != "export":
        await visit.reply.send(elsewhere_page(games[0]))
    else:
        page = which_game_page(games, deed, request.channel_id, request.player.id, typed)
        await visit.reply.send(page)


@app_commands.command(description="Bring your game back to the bottom of the channel")
@guarded
async def board(visit: Visit) -> None:
    service, request = visit.service, visit.request
    here, elsewhere = await running_games(service, request)
    here += (await games_of(service, request, "invited"))[0]
    if not (here or elsewhere):
        here = (await finished_games(service, request))[0][:1]
    games = here + elsewhere
    # A match elsewhere can't come here, so it is no reason to ask.
    can_come = here + [game for game in elsewhere if game.kind != "match"]
    if len(can_come) == 1 and (here or len(games) == 1):
        await do(visit, "show", can_come[0].id, None)
    else:
        await ask_which(visit, games, "show")


@deed("show")
async def show(visit: Visit, action: Action) -> None:
    game = await visit.service.game(action.game_id)
    if visit.source == "board":
        execute.check(game, action)
    await visit.bot.boards.show(visit, game)


@route("dismiss")
async def dismiss(visit: Visit) -> None:
    await visit.reply.dismiss()


COMMANDS: Commands = (board,)
