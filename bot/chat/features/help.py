"""`/help` and `/rules`."""

from discord import app_commands

from bot.chat.context import Context
from bot.chat.features.solo import game_choices
from bot.chat.pages.guide import rules_page
from bot.chat.pages.page import Page
from bot.chat.router import Router, Tree
from render.text.guide import help_text
from render.text.language import N_
from solitaire.rules.variants import MATCH, VARIANTS
from solitaire.service.games.queries import games_of


def setup(router: Router, tree: Tree) -> None:
    router.on("rules", rules)
    helps = N_("How to play here, and every command")
    tree.command(name="help", description=helps)(router.slash(show_help))
    tree.command(description=N_("A game's rules, with a picture and tips"))(router.slash(rules))


async def show_help(ctx: Context) -> None:
    await ctx.reply.send(Page().text(help_text(has_table=ctx.boards.has_table)))


@app_commands.describe(game=N_("Default: the game you are playing here, or the two-player game"))
@app_commands.choices(game=game_choices(*VARIANTS.values()))
async def rules(ctx: Context, game: str | None = None) -> None:
    if game:
        variant = VARIANTS[game]
    else:
        here, _ = await games_of(ctx.service, ctx.request, "running")
        variant = here[0].view.variant if here else MATCH
    await ctx.reply.send(await ctx.paint(rules_page, variant, await ctx.theme()))
