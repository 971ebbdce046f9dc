import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render.text.reasons import say
from solitaire.rules.moves import format_line, parse_move
from solitaire.rules.typed_moves import MAX_TYPED, Wish, meanings, parse_typed
from solitaire.rules.variants import VARIANTS
from solitaire.rules.violations import RuleError
from tests.rules.players import played_game
from tests.support.refusals import refused
from tests.support.tables import table

BOARD = table(
    "double",
    """
    1: QS | 2: 8S | 3: 5C | 4: AD | 5: (2C) JD TS 9D | 6: 7H | 7: JC | 8: TH
    waste: 4D | home: 4H
    """,
)


def read(text, position=BOARD):
    """Each part as if it came first, its meanings joined by "or"."""
    return ", ".join(
        " or ".join(map(str, meanings(position, part))) if isinstance(part, Wish) else part
        for part in parse_typed(text)
    )


FORMS = {
    "5-1/3": ["51", "5 1", "5 to 1", "5>1", "5→1", "5-1", "5 -> 1", "5–1", "5-1/3", "５１", "jd"],
    "w-3": ["w3", "waste 3", "w-3", "4d", "4♦ on 5♣", "`w3`"],
    "4-f": ["4f", "4 home", "4 to foundation", "ad f", "A♦"],
    "6-2": ["7h 2", "7♥ 2", "7♥\ufe0f 2", "7❤\ufe0f 2", "7 ♥ to 2", "7h"],
    "8-7": ["10h", "th", "10♥\ufe0f", "10h 7."],
    "f4H-3": ["f4H-3", "f 3", "4h 3", "4h"],
    "draw": ["d", "draw", " deal "],
    "undo": ["u", "undo"],
    "hint": ["h", "hint"],
    "5-1/3, w-3, draw": ["51 w3 d", "5 1, w 3; d", "5 1 w 3 d", "5 to 1\nw3\nd"],
    "6-2, 5-1/3": ["7h 5 1", "7h 2 5 1", "7h, 51"],
}


@pytest.mark.parametrize(
    ("text", "meaning"), [(text, meaning) for meaning in FORMS for text in FORMS[meaning]]
)
def test_every_form_is_understood_in_any_letter_case(text, meaning):
    assert read(text) == read(text.upper()) == read(text.lower()) == meaning


@pytest.mark.parametrize(
    ("game", "board", "text", "choices"),
    [
        ("double", "1: 7H | 2: 7H | 3: 8S", "7h 3", "1-3 or 2-3"),
        ("double", "1: 7H | 2: 8C | 3: 8S", "7h", "1-2 or 1-3"),
        ("double", "1: AH | 2: 2C", "ah", "1-f or 1-2"),
        ("double", "1: 7H | 2: 8C | home: 7H", "7h 2", "1-2 or f7H-2"),
        ("milligan-harp", "1: 8S 7H", "12", "1-2 or 1-2/2"),
        ("milligan-harp", "1: 8S 7H", "1-2/1", "1-2"),
        ("milligan-yukon", "1: 7D 2S 7H | 2: 8S", "12", "1-2 or 1-2/3"),
        ("miss-milligan", "1: 8S 7H", "1 reserve", "1-r or 1-r/2"),
    ],
)
def test_text_with_two_meanings_gives_both(game, board, text, choices):
    assert read(text, table(game, board)) == choices


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("6 1", "7♥ needs a black 8"),
        ("6 9", "Only a King can fill an empty column"),
        ("5 7", "10♠ needs a red Jack"),
        ("5-1/1", "9♦ needs a black 10"),
        ("qs", "Q♠ needs a red King"),
        ("9 1", "Column 9 is empty"),
        ("2c", "You have no face-up 2♣ to move"),
        ("6 to 8c", "No column of yours ends in 8♣"),
        ("jd home", "J♦ is covered: cards go home one at a time"),
        ("f f", "A card never moves from one foundation to another"),
        ("f 1", "No card on the foundations fits there"),
        ("f4h-3/2", "Cards are taken back one at a time"),
        ("r1", "Solo Double Solitaire has no reserve"),
        (" , ", "Type a move"),
        ("51 banana d", "I can't read “banana”"),
        ("5", "Where should the card from “5” go?"),
        ("1 w", "Only a draw puts a card on the waste"),
        ("1 10", "There is no column 10"),
        ("0 1", "There is no column 0"),
        ("1 x", "I can't read “x”"),
        ("7♥ → banana", "I can't read “banana”"),
        ("d, 7h to banana", "I can't read “banana”"),
        ("7h to", "Where should the card from “7h” go?"),
        ("d 1 d", "Where should the card from “1” go?"),
        ("<@123>", "I can't read “??123?”"),
        ("d " * MAX_TYPED, "That is too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_says_why(text, reason):
    with refused(reason):
        read(text)


@pytest.mark.parametrize("text", ["51", "D", "5-1/0", "5-w", "f-2", "f7h-2", "0-1", "d\n", ""])
def test_canonical_notation_is_strict(text):
    with refused("not a move in canonical notation"):
        parse_move(text)


def test_canonical_notation_leaves_out_a_count_of_one():
    assert format_line(map(parse_move, ["5-1/1", "5-1/3", "fTH-2"])) == "5-1 5-1/3 fTH-2"


PIECES = st.sampled_from([*"0123456789wrfduh ,-/>♥♣", "7h", "10s", "ad", "kc", " to ", "home"])
PICKS = st.sampled_from([*"1589wrf", "7h", "as", "kd", "fah"])
PLACES = st.sampled_from([*"1289rf", "to 8s", "1/2", "f/3", "r/99", ""])


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(
    st.text() | st.lists(PIECES).map("".join) | st.tuples(PICKS, PLACES).map(" ".join),
    st.sampled_from(list(VARIANTS)),
    st.integers(0, 30),
)
def test_any_text_gets_moves_or_a_refusal_that_quotes_no_markup(text, game, index):
    try:
        assert read(text, played_game(game, 0)[0][index])
    except RuleError as error:
        assert not re.search(r"[@<>*_`~|\[\]#\n]", say(error.reason))


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("7,8", "7 8"),
        ("51,7, 8", "5 1 7 8"),
        ("3♥ from home → 9", "f3h 9"),
        ("**Draw 3 times**", "d d d"),
        ("Deal a row  (d), Draw (\u2007↻), Draw · end turn", "d d d"),
        ("7♣\u00a0→\u00a03 (turned\u00a09♦), 2♥ → home", "7c 3, 2h f"),
    ],
)
def test_other_ways_to_write_a_move(text, same):
    assert parse_typed(text) == parse_typed(same)
