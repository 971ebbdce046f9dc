from collections import Counter
from contextlib import suppress

import pytest

from solitaire.rules.analysis import can_progress, is_stuck, useful_moves
from solitaire.rules.moves import format_line
from solitaire.rules.play import play
from solitaire.rules.variants import SOLO_VARIANTS, VARIANTS
from tests.rules import brute_force
from tests.rules.players import cramped_position, sample
from tests.support.tables import table


@pytest.mark.parametrize(
    ("game", "board", "expected"),
    [
        # Gains at hand
        ("double", "1: AS | waste: 7C | 2: 8H", "1-f w-2"),
        ("double", "1: (2S) 7C | 2: 8H", "1-2"),
        ("double", "1: 7C | 2: 8H", "1-2"),
        ("double", "1: (2S) KC | 2: KD | rest: 5S", ""),
        ("klondike", "1: (2S) KC | 2: | rest: 5S", "1-2"),
        ("milligan-harp", "1: 2D 7C | 2: 8H | rest: KS", "1-2"),
        ("miss-milligan", "reserve: 7C | 2: 8H | rest: KS", "r-2"),
        # Moves that only shuffle
        ("double", "1: KS", ""),
        ("double", "1: 8H 7C | 2: 8D", ""),
        ("double", "1: 8S | home: 7H", ""),
        # Detours
        ("double", "1: 8H 7C | 2: 8D | home: 7H", "1-2"),
        ("double", "1: 8S | 2: (2S) 6C | home: 7H", "f7H-1"),
        ("double", "1: 8S | waste: 6C | home: 7H", "f7H-1"),
        ("double", "1: 8S | 2: 7D | waste: 6C | home: 7H", "2-1 w-2"),
        ("double", "1: 8S | 2: (2S) 5D | home: 7H 6C", "f7H-1"),
        ("double", "1: 8H 7C | 2: 8D | waste: 8H | home: 7H", "1-2 w-f"),
        ("milligan-harp", "1: 8H 7C | 2: | rest: KS | home: 7H", "1-2"),
        ("milligan-yukon", "1: (2S) 7C 8D | 2: 8H 7S | rest: KS", "2-1"),
        ("match", "1: 8H 7C | 2: 8D | home: 7H", "1-2"),
    ],
)
def test_useful_moves(game, board, expected):
    assert format_line(useful_moves(table(game, board))) == expected


def test_a_take_back_is_no_detour_to_a_card_that_can_go_home_anyway():
    position = table(
        "double", "1: (2S) 6C 5D | 2: (2S) 3H 2C | 3: (2S) 3C | rest: KS | home: AH 4D AD"
    )
    assert format_line(useful_moves(position)) == "1-f"


@pytest.mark.parametrize("game", VARIANTS)
def test_in_real_games_no_way_of_one_or_two_moves_is_missed(game):
    for position in sample(game, seeds=2, every=23):
        if not position.result:
            assert set(brute_force.useful(position, 10_000, 2)) <= set(useful_moves(position))


@pytest.mark.parametrize("game", VARIANTS)
def test_useful_moves_equal_those_of_a_plain_search_to_the_end(game):
    lengths = Counter()
    for seed in range(150):
        position = cramped_position(game, seed)
        with suppress(brute_force.TooLarge):
            expected = brute_force.useful(position, 60)
            assert set(useful_moves(position)) == set(expected)
            lengths.update(expected.values())
    assert lengths[1] and lengths[2]


@pytest.mark.parametrize(
    ("game", "board", "stuck"),
    [
        ("double", "rest: (AS) 5S | waste: 9D", True),
        ("double", "rest: (AS) 5S | stock: 9D | redeals: 1", True),
        ("double", "rest: (AS) 5S | stock: 9D", False),  # not seen yet
        ("double", "rest: (AS) 5S | waste: 4D 9D", False),
        ("harp", "rest: (AS) 5S | waste: 4D 9D | redeals: 2", False),
        ("harp", "rest: (AS) 5S | waste: 4D 9D | redeals: 3", True),
        ("double", "1: 8H 7C | 2: 8D | rest: (AS) 5S", True),
        ("double", "1: 8H 7C | 2: 8D | rest: (AS) 5S | home: 7H", False),
        ("double", "rest: (AS) 5S | home: 4H", True),  # down and home again is no progress
        ("double", "rest: (AS) 5S | waste: 3C | home: 4H", False),
        ("milligan-harp", "rest: 5S | stock: 9D", False),
        ("milligan-harp", "1: AD 6C | 2: 4H | 3: 8S | rest: KS | home: 7H", False),
        ("miss-milligan", "1: AD 9C | rest: KS", False),
        ("miss-milligan", "1: AD 9C | rest: KS | reserve: 5H", True),
        ("match", "rest: 5S", False),
        ("klondike", "home: KS KH KD QC | 1: KC", False),
    ],
)
def test_stuck(game, board, stuck):
    assert is_stuck(table(game, board)) == stuck


def test_a_long_proof_waits_until_the_useful_moves_are_played():
    position = table(
        "milligan-harp",
        """1: 5S 4D QC 8D 7S 8S 7H 6S 5H JC TD 9S QD
        2: (KS) KC JH 9C 5C 4H 6D TD 9C 8D KH QS KS
        3: (KS) 9H 8C TS JC QH
        4: (KS) TH 3S
        5: (KS) 5S JS JD 6H KD 8C
        6: (KS) 7C JD KS 6C 8H 7C 6H 5C TS
        7: (KS) 9D KC QD KH QC JH TC 9D 8S
        8: (KS) 5H 4S 3D 6S
        home: 3S AS 2H AH 6D 2D 3C 3C""",
    )
    assert not brute_force.can_reach_progress(position, 10_000)
    assert not is_stuck(position)
    while moves := useful_moves(position):
        position = play(position, moves[0])
    assert is_stuck(position)


def test_a_card_that_goes_home_is_progress_even_if_a_higher_one_stays_out_for_it():
    board = "1: KS 4H 6C | 2: KS 8S | rest: KS | home: 7H 3H"
    assert not is_stuck(table("milligan-harp", board))


@pytest.mark.parametrize("game", SOLO_VARIANTS)
def test_stuck_is_said_exactly_if_a_plain_search_finds_no_progress(game):
    outcomes = Counter()
    for seed in range(150):
        position = cramped_position(game, seed)
        with suppress(brute_force.TooLarge):
            assert brute_force.can_reach_progress(position, 100) != is_stuck(position)
            outcomes[is_stuck(position)] += 1
    assert min(outcomes[True], outcomes[False]) > 10


def test_progress_in_a_match_agrees_with_a_plain_search():
    outcomes = Counter()
    for position in sample("match", seeds=8, every=6):
        if not position.result:
            expected = brute_force.can_reach_progress(position, 100_000)
            assert can_progress(position, position.turn) == expected
            outcomes[expected] += 1
    assert outcomes[True] and outcomes[False]
