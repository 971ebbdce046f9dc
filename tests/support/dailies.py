"""Dailies that are quick to have and to win."""

from datetime import date, timedelta
from functools import cache
from itertools import chain
from zlib import crc32

from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import DRAW
from solitaire.rules.variants import VARIANTS
from solitaire.service.dailies.calendar import starts_at
from solitaire.service.dailies.model import DailyDeal
from solitaire.service.games.commands import Play
from solitaire.service.games.execute import execute
from solitaire.service.games.steps import Step
from solitaire.service.instants import HOUR
from solitaire.solver.advice.dealer import DAILY_VARIANTS, check_daily
from solitaire.solver.search.solving import solve
from tests.support import arranging
from tests.support.lines import casual_lines

MONDAY = date(2027, 3, 1)
MONDAY_NOON = starts_at(MONDAY) + 12 * HOUR


@cache
def proven(key):
    deals = (numbered_deal(VARIANTS[key], number) for number in range(1, 50))
    tries = ((deal, solve(deal.start(), nodes=10_000).moves) for deal in deals)
    return next(one for one in tries if check_daily(*one))


async def stock_dailies(store, days, first=MONDAY):
    """Puts the same deals in store for each day, as making dailies is slow."""
    async with store.write() as tables:
        for key in DAILY_VARIANTS:
            for ahead in range(days):
                await tables.dailies.add(
                    DailyDeal(first + timedelta(ahead), *proven(key), "easy", 1)
                )


@cache
def own_line(key, name):
    """A way to win that is neither the proof nor another player's."""
    return next(casual_lines(proven(key)[0].start(), crc32(name.encode())))


def as_chosen(key, line):
    """In steps: each a move with those that follow by themselves. The deal's own are first."""
    step = Step(proven(key)[0].start(), autoplay=True).make(())
    steps = [line[: len(step.played)]]
    while not step.position.result:
        at = len(step.played)
        steps.append(line[at : len(step.make([line[at]]).played)])
    return steps


def typed(move):
    return str(move) if move == DRAW or move.length > 1 or move.card else f"{move}/1"


async def nearly_win(service, game_id, line=None, *, seconds=600):
    """Plays all but the last move, which it returns. `seconds` is how long that seems to take."""
    game = await service.game(game_id)
    key, player = game.deal.variant.key, game.players[0]
    _, *steps, last = as_chosen(key, line or own_line(key, player.name))
    await arranging.deal_earlier(service.store, game_id, seconds)
    await execute(service, player, game_id, Play(tuple(chain(*steps))))
    return last[0]


async def catch_up(player, board):
    """A tap brings a board up to date, even one that the bot can no longer edit by itself."""
    await player.actor.click(board.handle, label="Type")


async def win(player, board=None, *, where=None, game="double", line=None, seconds=600):
    """By default it is earned."""
    board = board or await player.slash("daily", where, game=game)
    last = await nearly_win(player.club.service, board.game_id, line, seconds=seconds)
    await catch_up(player, board)
    await player.type_in(board, typed(last))
    assert "Solved!" in board.text, board.text
    return board
