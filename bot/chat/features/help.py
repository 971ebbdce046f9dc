"""`/help` and `/rules`."""

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.easel import paint
from bot.chat.features.solo import game_choices
from bot.chat.pages.guide import help_page, rules_page
from solitaire.rules.variants import MATCH, VARIANTS
from solitaire.service.games.queries import running_games


@app_commands.command(name="help", description="How to play here, and every command")
@guarded
async def help_command(visit: Visit) -> None:
    await visit.reply.send(help_page())


@app_commands.command(description="A game's rules, with a picture and tips")
@app_commands.describe(game="Default: the game you are playing here, or the two-player game")
@app_commands.choices(game=game_choices(*VARIANTS.values()))
@guarded
async def rules(visit: Visit, game: str | None = None) -> None:
    if game:
        variant = VARIANTS[game]
    else:
        here, _ = await running_games(visit.service, visit.request)
        variant = here[0].deal.variant if here else MATCH
    await visit.reply.send(await paint(rules_page, variant, await visit.theme()))


COMMANDS: Commands = (help_command, rules)
