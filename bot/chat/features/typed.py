"""Typed moves: `/move` and the Type box."""

import asyncio
import re
from contextlib import suppress

import discord
from discord import app_commands, ui

from bot.chat.boundary import DEFER_AFTER, Commands, guarded
from bot.chat.context import Interaction, Visit, request_of
from bot.chat.features.game_picker import on_my_game
from bot.chat.pages import words
from bot.chat.pages.custom_ids import on_board
from bot.chat.pages.page import MAX_OPTIONS, legible
from bot.chat.pages.prompts import stopped_page
from bot.chat.router import deed
from solitaire.rules.analysis import useful_moves
from solitaire.rules.legality import card_moves, why_not
from solitaire.rules.moves import DRAW, Move, RuleError
from solitaire.rules.position import Position
from solitaire.rules.typed_moves import MAX_TYPED, parse_typed
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.games import execute
from solitaire.service.games.execute import Action
from solitaire.service.games.model import Game
from solitaire.service.games.queries import running_games
from solitaire.service.games.typed_rows import play_typed

_LONGEST_CHOICE = 100


@app_commands.command(description="Play typed moves, such as: 5 1, w 3, 7h home, d")
@app_commands.describe(moves="One move or a row of them")
@guarded
async def move(visit: Visit, moves: str) -> None:
    parse_typed(moves)
    await on_my_game(visit, "typed", moves)


@deed("box")
async def open_box(visit: Visit, action: Action) -> None:
    game = await visit.service.game(action.game_id)
    execute.check(game, action)
    await visit.reply.open_box(_box(game))


def _box(game: Game) -> ui.Modal:
    box = ui.Modal(title="Type your moves", custom_id=on_board(game, "typed"))
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="moves", placeholder="5 1, w 3, 7h home, d", max_length=MAX_TYPED
    )
    box.add_item(
        ui.Label(text="Moves", description="Each is a pile and where it goes.", component=field)
    )
    box.stop()
    return box


@deed("typed")
async def typed(visit: Visit, action: Action, text: str | None = None) -> None:
    text = _typed_on(visit.interaction.message) if text is None else text
    row = await play_typed(visit.service, action, text)
    assert row.game is not None
    if row.done:
        await visit.bot.boards.show(visit, row.game)
    if row.stopped:
        takes_its_place = visit.source == "aside" and not row.done
        await (visit.reply.update if takes_its_place else visit.reply.send)(
            stopped_page(row.game, row)
        )


def _typed_on(question: discord.Message | None) -> str:
    """The row that waited while the player was asked which game it is for."""
    parts = question.components if question else ()
    text = "".join(one.content for one in parts if isinstance(one, discord.TextDisplay))
    found = re.search(r"`([^`]+)`", text)
    return found[1] if found else ""


@move.autocomplete("moves")
async def suggest(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    choices = {}
    with suppress(RuleError):
        # Enter picks the first entry, so that has to be what was typed.
        if parse_typed(text) and len(text) <= _LONGEST_CHOICE:
            choices[text] = text
    # Suggestions can't be deferred, and late ones are refused.
    with suppress(StoreUnavailableError, TimeoutError):
        async with asyncio.timeout(DEFER_AFTER):
            here, _ = await running_games(interaction.client.service, request_of(interaction))
            if len(here) == 1 and here[0].on_turn.id == interaction.user.id:
                choices |= await asyncio.to_thread(_suggestions, here[0].position, text)
    entries = list(choices.items())[:MAX_OPTIONS]
    return [
        app_commands.Choice(name=legible(name)[:_LONGEST_CHOICE], value=value)
        for value, name in entries
    ]


def _suggestions(position: Position, text: str) -> dict[str, str]:
    """Labels by what to type, for the legal moves that begin like the text. Useful ones first."""
    legal, begun = list(card_moves(position)), _bare(text)
    labels = words.move_labels(position, legal)
    found = {}
    for one in dict.fromkeys((*useful_moves(position), *legal)):
        card = position.lead_card(one)
        spellings = (str(one), labels[one], card.code + words.pile_label(one.target))
        if any(_bare(spelling).startswith(begun) for spelling in spellings):
            found[_exactly(one, legal)] = f"{labels[one]}  ({one})"
    if not why_not(position, DRAW) and "draw".startswith(begun):
        found = {"d": "Deal a row  (d)" if position.variant.deals_rows else "Draw  (d)"} | found
    return found


def _exactly(move: Move, legal: list[Move]) -> str:
    """Typed, `5-1` means whichever count fits."""
    longer = any(one[:2] == move[:2] and one.length > 1 for one in legal)
    return f"{move}/1" if longer and move.length == 1 else str(move)


def _bare(text: str) -> str:
    text = text.lower().translate(str.maketrans("♠♥♦♣", "shdc")).replace("10", "t")
    return re.sub(r"[^a-z0-9]", "", text)


COMMANDS: Commands = (move,)
