"""`/help` and `/rules`."""

from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.features.solo import game_choices
from bot.chat.install import own_link
from bot.chat.pages.guide import rules_page
from bot.chat.pages.help import help_page, policy_buttons
from bot.chat.pages.page import Page
from render.text.help import moving
from render.text.language import N_
from solitaire.rules.variants import MATCH, SIMULTANEOUS, SIMULTANEOUS_KEY, VARIANTS
from solitaire.service.games.queries import games_of

_GAMES = {**VARIANTS, SIMULTANEOUS_KEY: SIMULTANEOUS[3]}


@routes.command("help", N_("How to play here, and every command"))
async def show_help(ctx: Context) -> None:
    page = help_page(
        in_server=bool(ctx.guild_id),
        has_table=ctx.boards.has_table,
        account_link=own_link(ctx.interaction.client),
    )
    await ctx.reply.send(page.buttons(policy_buttons(ctx.interaction.client.policy_links)))


@routes.on("help-moving")
async def show_moving(ctx: Context) -> None:
    await ctx.reply.send(Page().text(*moving(has_table=ctx.boards.has_table)))


@routes.command("rules", N_("A game's rules, with a picture and tips"))
@routes.on("rules")
@app_commands.describe(game=N_("Default: the game you are playing here, or the two-player game"))
@app_commands.choices(game=game_choices(*_GAMES.values()))
async def rules(ctx: Context, game: str | None = None) -> None:
    if game:
        variant = _GAMES[game]
    else:
        here, _ = await games_of(ctx.service, ctx.request, "running")
        variant = _GAMES[here[0].view.variant.key] if here else MATCH
    await ctx.reply.send(await ctx.paint(rules_page, variant, await ctx.theme()))
