import pytest

from solitaire.rules.autoplay import autoplay
from solitaire.rules.moves import format_line
from tests.support.tables import after, table


def goes_home(position):
    return format_line(autoplay(position)[1])


@pytest.mark.parametrize("game", ["double", "harp", "milligan-harp", "miss-milligan"])
@pytest.mark.parametrize(
    ("home", "safe"),
    [
        ("6H 6H 5S 5S 5C 5C 4D 4D", True),
        ("6H 5H 5S 5S 5C 5C 4D 4D", False),
        ("6H 6H 5S 4S 5C 5C 4D 4D", False),
        ("6H 6H 5S 5S KC 4C 4D 4D", False),
        ("6H 6H 5S 5S 5C 5C 4D 3D", False),
    ],
)
def test_a_seven_needs_its_suit_at_6_the_other_colour_at_5_and_its_own_at_4(game, home, safe):
    assert goes_home(table(game, f"1: 7H | home: {home}")) == ("1-f" if safe else "")


def test_a_two_is_always_safe_only_with_one_deck():
    assert goes_home(table("klondike", "1: 2H | home: AH")) == "1-f"
    assert goes_home(table("double", "1: 2H | home: AH")) == ""


def test_a_lone_queen_stays_while_its_twin_needs_the_only_jack_at_home():
    position = table("double", "1: QH | 2: (KH KH JH) QH | home: JH TH KS KS KD KD KC KC")
    assert goes_home(position) == ""
    assert autoplay(after(position, "2-f"))[0].result.end == "cleared"


def test_one_safe_card_leads_to_the_next_in_the_columns_and_the_waste():
    assert goes_home(table("klondike", "1: (2S) AH | waste: 2H AS")) == "1-f w-f 1-f w-f"


def test_nothing_goes_home_by_itself_in_a_match_or_from_the_reserve():
    assert goes_home(table("match", "1: AS")) == ""
    assert goes_home(table("miss-milligan", "reserve: AS")) == ""


@pytest.mark.parametrize(
    ("then", "expected"),
    [("", ""), ("4-5", ""), ("d", "1-f"), ("1-2", "2-f"), ("1-6/2", "6-f"), ("fAS-1 1-f", "1-f")],
)
def test_a_card_taken_back_stays_until_a_draw_or_a_move_of_it_or_onto_it(then, expected):
    board = "1: 3S | 2: 3C | 4: 9H | 5: TS | 6: 4D | stock: KS | home: 2H AS"
    assert goes_home(after(table("klondike", board), f"f2H-1 {then}")) == expected
