"""Finding the game that a slash command means, or asking."""

from bot.pages.asides import elsewhere_page, which_game_page
from bot.routes import do, route
from bot.visit import Visit
from solitaire.service.errors import RefusedError
from solitaire.service.finding import running_games
from solitaire.service.game import Game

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


@route("dismiss")
async def dismiss(visit: Visit) -> None:
    await visit.reply.dismiss()
