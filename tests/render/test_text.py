import random
import re

import pytest

from render.text.board import MAX_ALT_TEXT, alt_text, text_board
from render.text.names import card_name
from solitaire.rules.cards import DECK
from solitaire.rules.position import Result
from solitaire.rules.variants import VARIANTS
from tests.render.pictures import cards, dealt, with_column, with_every_card_dealt, with_seat
from tests.support.boards import boards_of, casual_game, with_longest_column


def test_a_text_board_has_a_line_for_each_pile():
    view = with_column(with_column(dealt("harp"), 0, 0, ()), 1, 1, cards("JH TS"))
    view = with_seat(view, stock=1, waste=3, waste_top=cards("QD")[0], redeals=1, home=3)
    view = view._replace(foundations=((2, 1), (0, 0), (0, 0), (0, 0)))
    assert text_board(view).splitlines()[:6] == [
        "**Harp:** 3 of 104 home.",
        "**Foundations:** spades 2 and Ace; hearts empty; diamonds empty; clubs empty.",
        "**Stock:** 1 card, pass 2 of 4.",
        "**Waste:** Queen of diamonds, over 2 more.",
        "**Column 1:** empty.",
        "**Column 2:** 1 face down, then Jack of hearts, 10 of spades.",
    ]


@pytest.mark.parametrize("key", VARIANTS)
def test_a_text_board_names_every_face_up_card_in_order(key):
    view = with_longest_column(VARIANTS[key])
    text = text_board(view)
    for seat in view.seats:
        for up in (seat.reserve, *(column.up for column in seat.columns)):
            assert ", ".join(card_name(card) for card in up) in text
    assert not re.search(r"^\s*(\d|[-*] |[#>])", text, re.MULTILINE)


def test_a_match_names_the_seat_on_turn_and_the_winner():
    view = dealt("match")._replace(turn=1)
    assert "🔶 Diamond to play" in text_board(view)
    assert "Diamond to play" in alt_text(view)
    assert "cleared, 🔵 Circle wins" in text_board(view._replace(result=Result("cleared", 0)))
    assert "blocked, a draw" in alt_text(view._replace(result=Result("blocked", None)))


@pytest.mark.parametrize("key", VARIANTS)
def test_alt_text_always_names_the_card_that_ends_each_column(key):
    for view, _ in boards_of(casual_game(VARIANTS[key], 2, 60)):
        text = alt_text(view)
        assert len(text) <= MAX_ALT_TEXT
        for column in (column for seat in view.seats for column in seat.columns if column.up):
            assert card_name(column.up[-1]).replace(" of ", " ") in text.replace(" of ", " ")


@pytest.mark.parametrize("key", VARIANTS)
def test_texts_fit_with_more_on_the_table_than_a_game_can_hold(key):
    deck = sorted(random.Random(1).sample(DECK * 2, 104), key=lambda card: len(card_name(card)))
    view = with_every_card_dealt(key, deck)._replace(foundations=((12, 12),) * 4)
    for seat, layout in enumerate(view.seats):
        columns = tuple(c._replace(down=index) for index, c in enumerate(layout.columns))
        view = with_seat(view, seat, columns=columns, waste=24, waste_top=deck[-1], home=48)
    assert len(alt_text(view)) <= MAX_ALT_TEXT
    assert len(text_board(view)) <= 2400


@pytest.mark.parametrize(
    ("stock", "words"),
    [(68, "68 cards, 9 rows to deal"), (4, "4 cards, 1 row to deal"), (0, "empty")],
)
def test_a_stock_of_rows_says_how_many_are_left(stock, words):
    assert f"**Stock:** {words}." in text_board(with_seat(dealt("milligan-harp"), stock=stock))
