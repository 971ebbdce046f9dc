from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from solitaire.rules.deals import numbered_deal
from solitaire.rules.mechanics import turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, Move, is_column
from solitaire.rules.play import play, play_all
from solitaire.rules.variants import MATCH, SOLO_VARIANTS
from solitaire.solver.search.lines import wins_with_autoplay
from solitaire.solver.search.solving import solve
from tests.rules.brute_force import TooLarge
from tests.rules.players import played_game
from tests.solver.exhaustive import can_be_won
from tests.support.endgames import FAMILIES, small_position
from tests.support.tables import table

NODES = 6000
OTHERS_HOME = "KS KS KC KC KD KD KH"


def start_of(game, number):
    return numbered_deal(SOLO_VARIANTS[game], number).start()


@cache
def won_deals(game):
    starts = [start_of(game, number) for number in range(1, 6)]
    lines = [(start, solve(start, nodes=NODES).moves) for start in starts]
    won = [(start, moves) for start, moves in lines if moves]
    assert len(won) >= 2
    return won


def with_rules(position, **settings):
    variant = replace(position.variant, **settings)
    layout = position.layout._replace(columns=position.layout.columns[: len(variant.columns)])
    return position._replace(variant=variant, layouts=(layout,))


@pytest.mark.parametrize("game", SOLO_VARIANTS)
def test_a_win_from_the_deal_replays_with_safe_cards_going_home_and_without(game):
    for start, moves in won_deals(game):
        assert play_all(start, moves).result.end == "cleared"
        assert wins_with_autoplay(start, moves)


@pytest.mark.parametrize("game", SOLO_VARIANTS)
def test_a_win_from_the_middle_of_a_game_replays(game):
    positions = [played_game(game, seed, 24)[0][-1] for seed in range(3)]
    positions += [play_all(start, moves[: len(moves) // 3]) for start, moves in won_deals(game)[:2]]
    solutions = {position: solve(position, nodes=NODES) for position in positions}
    won = {position: one.moves for position, one in solutions.items() if one.verdict == "won"}
    assert len(won) >= 2
    for position, moves in won.items():
        assert play_all(position, moves).result.end == "cleared"


@pytest.mark.parametrize("game", SOLO_VARIANTS)
def test_a_line_has_no_to_and_fro(game):
    for position, moves in won_deals(game):
        seen = {position.layout}
        for move, following in zip(moves, (*moves[1:], DRAW), strict=True):
            card = move != DRAW and position.lead_card(move)
            # A card may step aside for the one under it to turn over, and come back onto that.
            may_return = turns_card(position, move) and following.target == move.source
            position = play(position, move)
            layout = position.layout if position.variant.passes else position.layout[:5]
            assert layout not in seen
            seen.add(layout)
            if is_column(move.target) and following.source == move.target and not may_return:
                assert (position.lead_card(following), following.length) != (card, move.length)


def test_a_line_of_double_takes_few_passes():
    for start, moves in won_deals("double"):
        assert play_all(start, moves).layout.redeals < 12


@pytest.mark.parametrize("family", FAMILIES)
def test_lost_is_said_only_where_trying_everything_finds_no_win(family):
    chance, proven = Random(family), 0
    for _ in range(150):
        position = small_position(FAMILIES[family], chance, most_cards=10)
        solution = solve(position, nodes=400)
        if solution.verdict == "won":
            assert play_all(position, solution.moves).result
        elif solution.verdict == "lost":
            with suppress(TooLarge):
                assert not can_be_won(position, 1500)
                proven += 1
    assert proven >= 5


def test_a_win_that_needs_cards_taken_back_is_found():
    position = table("double", f"1: (KH QH TH) JH | home: 9H {OTHERS_HOME}")
    assert any(move.source == FOUNDATION for move in solve(position).moves)
    assert solve(with_rules(position, take_back=False)).verdict == "lost"


@pytest.mark.parametrize(
    ("game", "redeals", "verdict"), [("harp", 2, "won"), ("harp", 3, "lost"), ("double", 3, "won")]
)
def test_a_card_under_the_waste_is_out_of_reach_only_in_the_last_pass(game, redeals, verdict):
    board = f"1: KH | waste: JH QH | redeals: {redeals} | home: TH {OTHERS_HOME}"
    position = with_rules(table(game, board), columns=(1,))
    assert solve(position).verdict == verdict
    assert can_be_won(position, 100) == (verdict == "won")


def test_the_right_twin_is_sent_home():
    position = table("double", "1: QH | 2: (KH KH JH) QH | home: JH TH KS KS KD KD KC KC")
    position = with_rules(position, take_back=False)
    assert solve(position).moves[0] == Move(1, FOUNDATION)
    assert solve(play(position, Move(0, FOUNDATION))).verdict == "lost"


@pytest.mark.parametrize("game", SOLO_VARIANTS)
@pytest.mark.parametrize("budget", [{"nodes": 0}, {"nodes": 10}, {"seconds": 0}])
def test_a_budget_that_runs_out_gives_unknown(game, budget):
    assert solve(start_of(game, 1), **budget) == ("unknown", (), budget.get("nodes", 0))


def test_a_finished_game_is_won_and_a_match_is_refused():
    assert solve(play_all(*won_deals("klondike")[0])) == ("won", (), 0)
    with pytest.raises(ValueError, match="solo"):
        solve(numbered_deal(MATCH, 1).start())
