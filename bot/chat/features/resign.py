"""`/resign`, and the question that comes first."""

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.features.game_picker import on_my_game
from bot.chat.pages.prompts import resign_page
from bot.chat.router import deed
from solitaire.service.games import execute
from solitaire.service.games.execute import Action
from solitaire.service.games.timeouts import owe_redraw


@app_commands.command(description="Give up your game")
@guarded
async def resign(visit: Visit) -> None:
    await on_my_game(visit, "resign")


@deed("resign")
async def ask_to_resign(visit: Visit, action: Action) -> None:
    game = await visit.service.game(action.game_id)
    execute.check(game, action._replace(version=None), on_turn=False)
    answer = visit.reply.update if visit.source == "aside" else visit.reply.send
    await answer(resign_page(game, visit.request.channel_id))


@deed("concede")
async def concede(visit: Visit, action: Action) -> None:
    game = await execute.resign(visit.service, action)
    if game.kind == "match" and game.place.channel_id != visit.request.channel_id:
        await owe_redraw(visit.service, game.id)
    await visit.bot.boards.show(visit, game)


COMMANDS: Commands = (resign,)
