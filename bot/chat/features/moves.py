"""Moves by button, and the slash commands that stand for a button."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.features.game_picker import on_my_game
from bot.chat.pages.options import Look
from bot.chat.pages.prompts import count_page
from bot.chat.router import deed
from solitaire.rules.moves import DRAW, FOUNDATION, PILES, Move, parse_move
from solitaire.rules.typed_moves import Wish, meanings
from solitaire.service.context import Service
from solitaire.service.games import execute, hints, undo
from solitaire.service.games.execute import Action
from solitaire.service.games.model import Game
from solitaire.service.players.preferences import set_preferences

UseCase = Callable[[Service, Action], Awaitable[Game]]


def _playing(choose: Callable[[Game], Sequence[Move]]) -> UseCase:
    return partial(execute.play, choose=choose)


async def _run(use_case: UseCase, visit: Visit, action: Action) -> None:
    await visit.bot.boards.show(visit, await use_case(visit.service, action))


_USE_CASES: dict[str, UseCase] = {
    "draw": _playing(lambda _game: [DRAW]),
    "next": _playing(execute.next_playable),
    "home": _playing(execute.all_home),
    "follow": _playing(hints.hinted_moves),
    "undo": undo.undo,
    "redo": undo.redo,
    "restart": undo.restart,
    "rewind": undo.rewind,
    "play-on": execute.play_on,
}
for _name, _use_case in _USE_CASES.items():
    deed(_name)(partial(_run, _use_case))


@deed("move")
async def move(visit: Visit, action: Action, notation: str) -> None:
    await _run(_playing(lambda _game: [parse_move(notation)]), visit, action)


@deed("count")
async def count_now(visit: Visit, action: Action) -> None:
    """The computer would agree at once, so a slip of the thumb gets a question first."""
    game = await visit.service.game(action.game_id)
    if game.against_computer and visit.source == "board":
        execute.check(game, action, on_turn=False)
        await visit.reply.send(count_page(game))
    else:
        await _run(execute.offer_count, visit, action)


@deed("idle")
async def end_idle_turns(visit: Visit, action: Action) -> None:
    await _checked(visit, action)
    await set_preferences(visit.service, action.player_id, end_turn="always")
    await _run(_USE_CASES["draw"], visit, action)
    await visit.reply.say("I'll draw for you whenever you have no useful move. See `/settings`.")


@deed("other")
async def other_move(visit: Visit, action: Action, *arguments: str) -> None:
    choice = arguments[-1]
    if choice.startswith("page "):
        game = await _checked(visit, action)
        await visit.bot.boards.show(visit, game, Look(page=int(choice.removeprefix("page "))))
    else:
        await move(visit, action, choice)


@deed("stock")
async def from_stock(visit: Visit, action: Action, *arguments: str) -> None:
    """The last argument is the number of draws with the target's code behind it."""
    draws, target = int(arguments[-1][:-1]), PILES[arguments[-1][-1]]
    await _run(_playing(partial(execute.from_stock, draws=draws, target=target)), visit, action)


@deed("pick")
async def pick_up(visit: Visit, action: Action, pile: str) -> None:
    await visit.bot.boards.show(visit, await _checked(visit, action), Look(picked=PILES[pile]))


@deed("put")
async def put_down(visit: Visit, action: Action, source: str, target: str) -> None:
    game = await _checked(visit, action)
    to = FOUNDATION if target == source else PILES[target]
    first, *others = moves = meanings(game.position, Wish(source=PILES[source], target=to))
    if others:
        await visit.bot.boards.show(visit, game, Look(picked=first.source, choices=moves))
    else:
        await move(visit, action, str(first))


async def _checked(visit: Visit, action: Action) -> Game:
    game = await visit.service.game(action.game_id)
    execute.check(game, action)
    return game


@app_commands.command(description="Draw a card or deal a row. In a match, this ends your turn")
@guarded
async def draw(visit: Visit) -> None:
    await on_my_game(visit, "draw")


@app_commands.command(name="undo", description="Take back your last move")
@guarded
async def undo_command(visit: Visit) -> None:
    await on_my_game(visit, "undo")


COMMANDS: Commands = (draw, undo_command)
