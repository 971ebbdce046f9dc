from functools import cache
from random import Random

import pytest

from solitaire.rules.deals import numbered_deal
from solitaire.rules.mechanics import turns_card
from solitaire.rules.moves import DRAW, format_line
from solitaire.rules.play import play, play_all
from solitaire.rules.variants import MATCH, SOLO_VARIANTS
from solitaire.solver.players.expert.worth import Stakes
from solitaire.solver.players.opponent import choose_turn
from solitaire.solver.players.seen import seen_of
from tests.rules.players import with_hidden_cards_shuffled
from tests.support.tables import table

LEVELS = ("easy", "medium", "hard", "expert")


@cache
def turns(level):
    """Every position of a few matches of the computer against itself, with the turn it chose."""
    found = []
    for number in range(2 if level == "expert" else 6):
        position = numbered_deal(MATCH, number).start()
        while not position.result:
            found.append((position, choose_turn(position, level, 0)))
            position = play_all(*found[-1])
    return found


def until_a_card_turns(position, moves):
    for at, move in enumerate(moves):
        if turns_card(position, move):
            return moves[: at + 1]
        position = play(position, move)
    return moves


@pytest.mark.parametrize("level", LEVELS)
def test_a_turn_ends_with_its_only_draw_or_with_the_win(level):
    for position, turn in turns(level):
        result = play_all(position, turn).result
        assert DRAW not in turn[:-1]
        assert turn[-1] == DRAW or result == ("cleared", position.turn)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_reshuffling_unseen_cards_never_changes_a_choice(level):
    chance = Random(1)
    for position, turn in turns(level):
        # After a card has turned over, the computer may go by it. So each stretch is tried.
        while turn:
            turn = choose_turn(position, level, 0)
            blind = until_a_card_turns(position, turn)
            other = with_hidden_cards_shuffled(position, chance)
            assert seen_of(other) == seen_of(position)
            assert until_a_card_turns(other, choose_turn(other, level, 0)) == blind
            position, turn = play_all(position, blind), turn[len(blind) :]


def turn_of(level, own, rival):
    return format_line(choose_turn(table("match", own, rival), level, 0))


OWN = "1: KS QD JS TD 9S 8D 7S 6D 5S | 2: (2C) KD | rest: (3C) 9C | stock: 4C 4D | home: 4S"


def test_hard_holds_back_a_card_that_the_rival_is_waiting_for():
    rival = "1: (2D 3D) 6S | rest: (4D) QC | stock: 2H"
    assert turn_of("hard", OWN, rival) == "d"
    assert turn_of("easy", OWN, rival) == turn_of("medium", OWN, rival) == "1-f d"


def test_medium_finds_a_roundabout_way_that_easy_misses():
    own = "1: (2C) 5S 4H | 2: (3C) 5C | rest: (4C) 9C | stock: 9D | home: 4S"
    rival = "1: (2D 3D) 6H | rest: (4D) QC | stock: 2H"
    assert turn_of("medium", own, rival) == "1-2 1-f d"
    assert turn_of("easy", own, rival) == "d"


def test_hard_plays_that_card_when_the_rival_has_no_use_for_it():
    assert turn_of("hard", OWN, "1: (2D 3D) 6H | rest: (4D) QC | stock: 2H") == "1-f d"


@pytest.mark.parametrize(("count", "expected"), [(3, "d"), (4, "1-f d")])
def test_hard_stops_holding_back_before_a_count_that_it_would_not_win(count, expected):
    rival = f"1: (2D 3D) 6S | rest: (4D) QC | stock: 2H | idle: 1 | count: {count}"
    assert turn_of("hard", f"{OWN} | idle: 2", rival) == expected


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_card_goes_home_whatever_it_opens(level):
    assert turn_of(level, "1: 5S | home: 4S | count: 51", "1: (2D) 6S | stock: 2H") == "1-f"


def test_in_a_second_leg_the_expert_lets_a_stall_come_only_if_it_leads_on_the_totals():
    rival = "1: (2D 3D) 6S | rest: (4D) QC | stock: 2H | idle: 2 | count: 3"
    position = table("match", f"{OWN} | idle: 2", rival)
    assert play(position, DRAW).result == ("blocked", 0)
    assert choose_turn(position, "expert", 0) == (DRAW,)
    assert not play_all(position, choose_turn(position, "expert", 0, Stakes(carried=-2))).result


def test_the_computer_plays_only_matches():
    with pytest.raises(ValueError, match="match"):
        choose_turn(numbered_deal(SOLO_VARIANTS["double"], 1).start(), "hard", 0)
