import hashlib

import pytest

from solitaire.rules.deals import numbered_deal, parse_deal_number, secret_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.play import play
from solitaire.rules.variants import MATCH, VARIANTS
from tests.support.refusals import refused

# People share deal numbers, so these must never change: the next three cards of deal 1, a digest
# of the whole deal, and the number of lines of four moves from it.
PINNED = {
    "double": ("JD 6H 6D", "dc81288ddd16", 1237),
    "milligan-harp": ("4C 3S 4H", "e383889e078a", 222),
    "klondike": ("6D 5H 2H", "c8d0aa36f784", 1),
    "harp": ("4H 4S AC", "9099769a947a", 70),
    "milligan-yukon": ("8H JC 3S", "a9c7a103ac5b", 679),
    "miss-milligan": ("8C KS JC", "389ed3a06fe2", 79),
    "match": ("TD 2C 8C", "607fab9bf369", 6),
}


def count_lines(position, depth):
    moves = legal_moves(position)
    return sum(count_lines(play(position, m), depth - 1) for m in moves) if depth else 1


@pytest.mark.parametrize("game", VARIANTS)
def test_a_deal_number_always_gives_the_same_cards_and_the_same_tree_of_moves(game):
    deal = numbered_deal(VARIANTS[game], 1)
    first = " ".join(card.code for card in deal.hands[0].stock[:3])
    codes = [c.code for hand in deal.hands for pile in (*hand.columns, hand.stock) for c in pile]
    digest = hashlib.sha256("".join(codes).encode()).hexdigest()[:12]
    assert (first, digest, count_lines(deal.start(), 4)) == PINNED.get(game)


@pytest.mark.parametrize(
    ("game", "columns", "face_down", "stock"),
    [
        ("double", 9, 36, 59),
        ("milligan-harp", 8, 28, 68),
        ("klondike", 7, 21, 24),
        ("harp", 9, 36, 59),
        ("milligan-yukon", 8, 28, 68),
        ("miss-milligan", 8, 0, 96),
        ("match", 7, 21, 24),
    ],
)
def test_each_column_starts_with_one_card_face_up(game, columns, face_down, stock):
    for layout in numbered_deal(VARIANTS[game], 7).start().layouts:
        assert [len(up) for _, up in layout.columns] == [1] * columns
        assert (layout.face_down, len(layout.stock), layout.waste) == (face_down, stock, ())


def test_a_secret_deal_differs_each_time_and_for_each_seat():
    assert len({hand for _ in range(5) for hand in secret_deal(MATCH).hands}) == 10


@pytest.mark.parametrize(("text", "number"), [("42", 42), (" #007 ", 7), ("9" * 20, 10**20 - 1)])
def test_a_deal_number_is_read(text, number):
    assert parse_deal_number(text) == number


@pytest.mark.parametrize("text", ["", "-1", "1.5", "1e3", "²", "9" * 21])
def test_anything_else_is_not_a_deal_number(text):
    with refused("whole number of up to 20 digits"):
        parse_deal_number(text)
