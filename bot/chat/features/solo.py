"""`/play`, and the buttons that deal another solo game."""

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.pages.words import jump_url
from bot.chat.router import deed
from solitaire.rules.deals import parse_deal_number
from solitaire.rules.variants import SOLO_VARIANTS, Variant
from solitaire.service.games import execute
from solitaire.service.games.execute import Action
from solitaire.service.games.queries import just_dealt
from solitaire.service.games.start import start_solo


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
    old = await execute.resign(visit.service, action)
    await visit.bot.boards.show(visit, old)
    await _start(visit, old.deal.variant, None, private=old.details.private)


COMMANDS: Commands = (play,)
