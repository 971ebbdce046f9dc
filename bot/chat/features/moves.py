"""Moves by button, and the slash commands that stand for a button."""

from functools import partial

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.features.game_picker import on_my_game
from bot.chat.pages.options import Options
from bot.chat.pages.prompts import question_page
from render.text.language import N_
from render.text.notices import Notice
from solitaire.rules.moves import FOUNDATION, PILES, Move, parse_move
from solitaire.rules.typed_moves import Wish, meanings
from solitaire.service.games import commands
from solitaire.service.games.commands import NAMED, Command, Play
from solitaire.service.players.preferences import set_preferences

_AT_A_TAP = (
    *("draw", "next", "home", "follow", "undo", "redo", "restart", "rewind", "play-on"),
    *("decline", "withdraw", "skip"),
)


async def run(ctx: Context, game_id: int, command: Command) -> None:
    await ctx.show(await ctx.execute(game_id, command))


routes.actions.update({name: partial(run, command=NAMED[name]) for name in _AT_A_TAP})


@routes.command("draw", N_("Draw a card or deal a row. In a match, this ends your turn"))
async def draw(ctx: Context) -> None:
    await on_my_game(ctx, "draw")


@routes.command("undo", N_("Take back your last move"))
async def undo(ctx: Context) -> None:
    await on_my_game(ctx, "undo")


@routes.on_game("move")
async def move(ctx: Context, game_id: int, notation: str) -> None:
    await run(ctx, game_id, Play((parse_move(notation),)))


@routes.on_game("other")
async def other_move(ctx: Context, game_id: int, *arguments: str) -> None:
    choice = arguments[-1]
    if choice.startswith("page "):
        options = Options(page=int(choice.removeprefix("page ")))
        await ctx.show(await ctx.view_to_act(game_id), options)
    else:
        await move(ctx, game_id, choice)


@routes.on_game("stock")
async def from_stock(ctx: Context, game_id: int, *arguments: str) -> None:
    """The last argument is the number of draws with the target's code behind it."""
    draws, target = int(arguments[-1][:-1]), PILES[arguments[-1][-1]]
    await run(ctx, game_id, commands.PlayFromStock(draws, target))


@routes.on_game("pick")
async def pick_up(ctx: Context, game_id: int, pile: str) -> None:
    await ctx.show(await ctx.view_to_act(game_id), Options(picked=PILES[pile]))


@routes.on_game("put")
async def put_down(ctx: Context, game_id: int, source: str, target: str) -> None:
    view = await ctx.view_to_act(game_id)
    to = FOUNDATION if target == source else PILES[target]
    if to == FOUNDATION and view.kind.has_own_boards:
        # So as to be told who was quicker.
        await run(ctx, game_id, Play((Move(PILES[source], to),)))
        return
    first, *others = moves = meanings(view.position, Wish(source=PILES[source], target=to))
    if others:
        await ctx.show(view, Options(picked=first.source, choices=moves))
    else:
        await run(ctx, game_id, Play((first,)))


@routes.on_game("count")
async def count_now(ctx: Context, game_id: int) -> None:
    view = await ctx.view_to_act(game_id, on_turn=False)
    may_count = view.has(commands.Count) and view.kind.may_count(view)
    if ctx.reply.source == "board" and may_count and view.seat not in view.counting:
        await ctx.reply.send(question_page(view, "count"))
    else:
        await run(ctx, game_id, commands.Count())


@routes.on_game("idle")
async def end_idle_turns(ctx: Context, game_id: int) -> None:
    await ctx.view_to_act(game_id)
    await set_preferences(ctx.service, ctx.player.id, end_turn="always")
    await run(ctx, game_id, NAMED["draw"])
    await ctx.reply.say(Notice.WILL_END_TURNS.text())
