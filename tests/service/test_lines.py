"""Which lines through a daily count as known, on each kind of database."""

from datetime import date

import pytest

from solitaire.rules.moves import DRAW
from solitaire.rules.play import play_all
from solitaire.service.dailies.assistance import forget_visits
from solitaire.service.dailies.attempts import open_daily
from solitaire.service.dailies.calendar import closes_at
from solitaire.service.dailies.lines import MANY_HINTS, Trail
from solitaire.service.dailies.model import DailyDeal
from solitaire.service.games.commands import Hint, Play, Undo
from solitaire.service.games.execute import execute
from solitaire.solver.advice.dealer import make_daily
from tests.support.dailies import MONDAY, MONDAY_NOON, nearly_win, own_line, proven, stock_dailies
from tests.support.history import all_rows
from tests.support.lines import casual_wins, is_known_line
from tests.support.service import ANN, BEN, request


def stocked(key):
    return DailyDeal(MONDAY, *proven(key), "easy", 1)


@pytest.mark.parametrize(("key", "wins"), [("double", 5), ("klondike", 25)])
async def test_no_win_of_the_casual_player_is_assisted_for_its_line(service, key, wins):
    """`benchmarks.assisted` does this with 1,000. On this Klondike deal, many lines are alike."""
    day = date(2027, 1, 5)
    daily = stocked(key) if key == "double" else DailyDeal(day, *make_daily(key, day, b"benchmark"))
    for game_id, line in enumerate(casual_wins(daily, wins), 1):
        assert not await is_known_line(service, daily, game_id, line)


async def test_going_once_more_through_the_stock_hides_no_copy(service):
    daily, line = stocked("double"), own_line("double", "Alice")
    assert not await is_known_line(service, daily, 1, line)
    for game_id, known in enumerate((line, daily.proof), 2):
        layout = play_all(daily.deal.start(), known[:40]).layout
        once_round = (DRAW,) * (len(layout.stock) + len(layout.waste) + 1)
        assert await is_known_line(service, daily, game_id, known[:40] + once_round + known[40:])


async def test_a_klondike_line_that_takes_foresight_is_known_from_any_attempt(service):
    daily = stocked("klondike")
    other = daily._replace(proof=own_line("klondike", "Alice"))
    assert [await is_known_line(service, other, one, daily.proof) for one in (1, 2)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("hints", [MANY_HINTS - 1, MANY_HINTS])
async def test_an_obvious_klondike_line_is_known_only_from_many_hints(service, hints):
    await stock_dailies(service.store, days=1)
    for later, player in enumerate((ANN, BEN)):
        service.clock = lambda later=later: MONDAY_NOON + later
        game_id = await open_daily(service, request(player), "klondike", MONDAY)
        for _ in range(hints if player == ANN else 0):
            await execute(service, player, game_id, Hint())
            await execute(service, player, game_id, Play((DRAW,)))
            await execute(service, player, game_id, Undo())
        last = await nearly_win(service, game_id, own_line("klondike", "Alice"))
        view = await execute(service, player, game_id, Play((last,)))
    assert view.assisted == (hints == MANY_HINTS)


def test_nine_tenths_of_the_positions_make_the_same_line():
    trail = Trail(dict.fromkeys(range(50), 0), is_obvious=False)
    assert trail.follows(range(5, 99)) and not trail.follows(range(6, 99))
    assert len(trail.probes) == 6


async def test_the_positions_are_forgotten_once_their_day_has_closed(service):
    await stock_dailies(service.store, days=1)
    await nearly_win(service, await open_daily(service, request(ANN), "klondike", MONDAY))
    for late, are_kept in ((0, True), (1, False)):
        service.clock = lambda late=late: closes_at(MONDAY) + late
        await forget_visits(service)
        assert bool((await all_rows(service.store))["visits"]) == are_kept
