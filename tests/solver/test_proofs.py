import json
from collections import Counter
from contextlib import suppress
from itertools import accumulate

import pytest

from solitaire.rules.autoplay import autoplay
from solitaire.rules.play import play, play_all
from solitaire.rules.records import parse_record
from solitaire.solver.advice.gains import guess
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.packed import Game
from solitaire.solver.search.relaxed import RelaxedGame
from solitaire.solver.search.solving import solve
from tests.rules.brute_force import TooLarge
from tests.solver.exhaustive import can_be_won
from tests.solver.test_search import start_of, won_deals
from tests.support.cases import read_case_file
from tests.support.endgames import FAMILIES
from tests.support.short_cuts import RELAXED_FAMILIES, calls_lost, small_positions
from tests.support.tables import table


def relaxed_is_lost(position, effort=1000):
    game = Game(position.variant)
    return RelaxedGame(game, game.pack(position), Budget(None)).is_lost(effort)


@pytest.mark.parametrize("family", RELAXED_FAMILIES)
def test_a_short_cut_calls_lost_only_what_trying_everything_does_not_win(family):
    proven = Counter()
    for position in small_positions(FAMILIES[family], 150, seed=2, most_cards=12):
        if any(calls_lost(position).values()):
            with suppress(TooLarge):
                assert not can_be_won(position, 150)
                proven[position.variant.decks] += 1
    assert proven[1] >= 2
    assert proven[2] >= 2


@pytest.mark.parametrize("game", ["double", "klondike", "harp", "milligan-harp", "miss-milligan"])
def test_the_relaxed_game_is_not_lost_anywhere_on_a_winning_line(game):
    for start, moves in won_deals(game)[:1]:
        for position in list(accumulate(moves, play, initial=start))[::8]:
            assert not relaxed_is_lost(position, 100)


@pytest.mark.parametrize(
    ("buried", "lost"), [("9S 9C 7H", True), ("9S 7H", False), ("9S 9C", False)]
)
def test_a_card_that_buries_its_own_ways_out_loses(buried, lost):
    stock = [rank + suit for rank in "789TJQK" for suit in "SHDC"]
    stock = " ".join(code for code in stock if code not in f"{buried} 8H")
    position = table("klondike", f"1: ({buried}) 8H | stock: {stock} | home: 6S 6H 6D 6C")
    assert relaxed_is_lost(position) is lost
    assert solve(position, nodes=2000).verdict == ("lost" if lost else "won")


def test_a_search_of_the_relaxed_game_goes_on_where_it_stopped():
    start = start_of("klondike", 1052)
    game = Game(start.variant)
    relaxed = RelaxedGame(game, game.pack(start), Budget(None))
    answers = [relaxed.is_lost(20) for _ in range(10)]
    assert (answers[0], answers[-1]) == (None, True)


def test_a_loss_that_the_relaxed_game_misses_is_proven_by_the_lazy_search():
    start = start_of("klondike", 1138)
    assert relaxed_is_lost(start) is False
    assert solve(start, nodes=6000).verdict == "lost"


def test_a_loss_is_proven_with_rows_still_to_be_dealt():
    position = autoplay(start_of("milligan-harp", 1080))[0]
    for _ in range(30):
        position = autoplay(play_all(position, guess(position)))[0]
    assert position.layout.stock
    assert solve(position, nodes=2000).verdict == "lost"


def test_no_verdict_contradicts_another_solver():
    cases = [json.loads(line) for line in read_case_file("klondike-verdicts.jsonl.gz").splitlines()]
    agreed = Counter()
    for number, case in enumerate(cases):
        start = parse_record(json.dumps(case["record"])).last_position()
        if case["verdict"] == "won":
            assert not relaxed_is_lost(start, 50)
        if case["verdict"] == "lost" or (case["verdict"] == "won" and not number % 20):
            verdict = solve(start, nodes=2000).verdict
            assert verdict in (case["verdict"], "unknown")
            agreed[verdict] += 1
    assert agreed["won"] >= 10
    assert agreed["lost"] >= 5
