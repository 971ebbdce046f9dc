"""Typed moves: `/move` and the Type box."""

import asyncio
import re
from contextlib import suppress

import discord
from discord import app_commands, ui

from bot.chat.answering import routes
from bot.chat.answering.boundary import DEFER_AFTER
from bot.chat.answering.context import Context
from bot.chat.answering.router import Interaction
from bot.chat.api.components import legible
from bot.chat.features.game_picker import games_in_play, on_my_game
from bot.chat.pages.custom_ids import on_board
from bot.chat.pages.page import MAX_OPTIONS
from bot.chat.pages.prompts import stopped_page
from bot.chat.pages.suggestions import suggestions
from render.text import prompts
from render.text.language import N_, _, speaking
from render.text.typed import untranslated
from solitaire.rules.typed_moves import MAX_TYPED, parse_typed
from solitaire.rules.violations import RuleError
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.games.commands import PlayTyped

_LONGEST_CHOICE = 100


async def _complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    ctx: Context = interaction.client.context(interaction)
    with speaking(await ctx.languages.of_tap(interaction, ask=False)):
        return await suggest(ctx, text)


@routes.command("move", N_("Play typed moves, such as: 5 1, w 3, 7h home, d"))
@app_commands.describe(moves=N_("One move or a row of them"))
@app_commands.autocomplete(moves=_complete)
async def move(ctx: Context, moves: str) -> None:
    parse_typed(moves := await _in_notation(moves))
    await on_my_game(ctx, "typed", moves)


async def _in_notation(text: str) -> str:
    """In a thread, as a label in another language may load its catalogue."""
    return await asyncio.to_thread(untranslated, text)


@routes.on_game("box")
async def open_box(ctx: Context, game_id: int) -> None:
    view = await ctx.view_to_act(game_id)
    box = ui.Modal(title=_("Type your moves"), custom_id=on_board(view, "typed"))
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="moves", placeholder="5 1, w 3, 7h home, d", max_length=MAX_TYPED
    )
    box.add_item(ui.Label(text=_("Moves"), description=prompts.typing_help(), component=field))
    box.stop()
    await ctx.reply.open_box(box)


@routes.on_game("typed")
async def typed(ctx: Context, game_id: int, text: str | None = None) -> None:
    text = _typed_on(ctx.interaction.message) if text is None else text
    view = await ctx.execute(game_id, PlayTyped(await _in_notation(text)))
    assert view.row is not None
    if view.row.done:
        await ctx.show(view)
    if view.row.stopped:
        takes_its_place = ctx.reply.source == "prompt" and not view.row.done
        answer = ctx.reply.update if takes_its_place else ctx.reply.send
        await answer(stopped_page(view, view.row))


def _typed_on(question: discord.Message | None) -> str:
    """The row that waited while the player was asked which game it is for."""
    parts = question.components if question else ()
    text = "".join(one.content for one in parts if isinstance(one, discord.TextDisplay))
    found = re.search(r"`([^`]+)`", text)
    return found[1] if found else ""


async def suggest(ctx: Context, text: str) -> list[app_commands.Choice[str]]:
    choices = {}
    with suppress(RuleError):
        # Enter picks the first entry, so that has to be what was typed.
        if parse_typed(await _in_notation(text)) and len(text) <= _LONGEST_CHOICE:
            choices[text] = text
    # Suggestions can't be deferred, and late ones are refused.
    with suppress(StoreUnavailableError, TimeoutError):
        async with asyncio.timeout(DEFER_AFTER):
            here, _elsewhere = await games_in_play(ctx)
            if here and here[0].view.may_move:
                choices |= await asyncio.to_thread(suggestions, here[0].view, text)
    return [
        app_commands.Choice(name=legible(name)[:_LONGEST_CHOICE], value=value)
        for value, name in list(choices.items())[:MAX_OPTIONS]
    ]
