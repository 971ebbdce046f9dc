"""`/play`, `/board` and `/resign`: beginning, finding and ending a game."""

from discord import app_commands

from bot.features.choosing import ask_which, on_my_game
from bot.guard import Commands, guarded
from bot.pages.asides import resign_page
from bot.pages.words import jump_url
from bot.routes import deed, do
from bot.visit import Visit
from solitaire.rules.deals import parse_deal_number
from solitaire.rules.variants import SOLO_VARIANTS, Variant
from solitaire.service import acting
from solitaire.service.acting import Action
from solitaire.service.finding import finished_games, games_of, just_dealt, running_games
from solitaire.service.starting import start_solo
from solitaire.service.timeouts import owe_redraw


def game_choices(*variants: Variant) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=variant.name, value=variant.key) for variant in variants]


@app_commands.command(description="Play a solo game")
@app_commands.describe(
    game="Which game (default: Double Solitaire)",
    deal="A deal number, to play the same cards as someone else",
    private="Only you see the board",
)
@app_commands.choices(game=game_choices(*SOLO_VARIANTS.values()))
@guarded
async def play(
    visit: Visit, game: str = "double", deal: str | None = None, private: bool = False
) -> None:
    number = None if deal is None else parse_deal_number(deal)
    await _start(visit, SOLO_VARIANTS[game], number, private=private)


async def _start(visit: Visit, variant: Variant, number: int | None, *, private: bool) -> None:
    async with visit.bot.boards.lock(visit.request.id):
        game = await start_solo(visit.service, visit.request, variant, number, private=private)
        await visit.bot.boards.show(visit, game, anew=True)


@deed("again")
async def play_again(visit: Visit, action: Action) -> None:
    """Anyone who sees a result may start the same kind of game from it."""
    old = await visit.service.game(action.game_id)
    if twin := await just_dealt(visit.service, visit.request, old):
        await visit.reply.say(f"Your new game is here: {jump_url(twin.place)}")
    else:
        await _start(visit, old.deal.variant, None, private=old.details.private)


@deed("redeal")
async def give_up_and_deal(visit: Visit, action: Action) -> None:
    old = await acting.resign(visit.service, action)
    await visit.bot.boards.show(visit, old)
    await _start(visit, old.deal.variant, None, private=old.details.private)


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
        acting.check(game, action)
    await visit.bot.boards.show(visit, game)


@app_commands.command(description="Give up your game")
@guarded
async def resign(visit: Visit) -> None:
    await on_my_game(visit, "resign")


@deed("resign")
async def ask_to_resign(visit: Visit, action: Action) -> None:
    game = await visit.service.game(action.game_id)
    acting.check(game, action._replace(version=None), on_turn=False)
    answer = visit.reply.update if visit.source == "aside" else visit.reply.send
    await answer(resign_page(game, visit.request.channel_id))


@deed("concede")
async def concede(visit: Visit, action: Action) -> None:
    game = await acting.resign(visit.service, action)
    if game.kind == "match" and game.place.channel_id != visit.request.channel_id:
        await owe_redraw(visit.service, game.id)
    await visit.bot.boards.show(visit, game)


COMMANDS: Commands = (play, board, resign)
