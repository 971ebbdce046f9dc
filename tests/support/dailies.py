"""Dailies that are quick to have and to win."""

from datetime import date, timedelta
from functools import cache

from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import DRAW
from solitaire.rules.variants import VARIANTS
from solitaire.service.dailies.calendar import HOUR, starts_at
from solitaire.service.dailies.model import DailyDeal
from solitaire.service.games.steps import Step
from solitaire.solver.advice.dealer import DAILY_VARIANTS, check_daily
from solitaire.solver.search.solving import solve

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


async def win(player, board=None, *, where=None, game="double"):
    """Types the proof, without the moves that follow by themselves."""
    board = board or await player.slash("daily", where, game=game)
    deal, proof = proven((await player.club.game(board)).deal.variant.key)
    step, typed = Step(deal.start(), autoplay=True).make(()), []
    while not step.position.result:
        move = proof[len(step.played)]
        typed.append(str(move) if move == DRAW or move.length > 1 or move.card else f"{move}/1")
        step.make([move])
    for start in range(0, len(typed), 50):
        await player.type_in(board, ",".join(typed[start : start + 50]))
    assert "Solved!" in board.text, board.text
    return board
