import pytest

from solitaire.rules.deals import Deal, Hand, numbered_deal
from solitaire.rules.moves import DRAW
from solitaire.rules.play import play
from solitaire.rules.position import Result
from solitaire.rules.variants import MATCH
from tests.rules.players import played_game
from tests.support.tables import after, cards, legal, table

LIVE = "1: AS | rest: KS"  # could play the Ace at any time
DEAD = "rest: KS | stock: 9D 5C"


@pytest.mark.parametrize(
    ("first", "second", "starter"),
    [
        ("AS KS KS KS KS KS KS", "2H 2H 2H 2H 2H 2H 2H", 0),
        ("KS 2S 2S 2S 2S 2S 2S", "QH KH KH KH KH KH KH", 1),
        ("5S 3S KS KS KS KS KS", "5H 4H 2H 2H 2H 2H 2H", 0),
        ("5S 5S 5S 5S 5S 5S 4S", "5H 5H 5H 5H 5H 5H 5H", 0),
        ("5S 5S 5S 5S 5S 5S 5S", "5H 5H 5H 5H 5H 5H 5H", 1),
    ],
)
def test_the_lower_card_starts_and_if_all_are_level_the_challenged_player(first, second, starter):
    hands = (Hand(tuple((card,) for card in cards(row)), ()) for row in (first, second))
    assert Deal(MATCH, tuple(hands)).start().turn == starter


def test_the_foundations_are_shared_and_each_card_counts_for_its_owner():
    position = after(table("match", "1: AS | 2: 3S", "1: 2S"), "1-f d 1-f d 2-f")
    assert [layout.home for layout in position.layouts] == [2, 1]
    assert position.foundation_tops() == list(cards("3S"))


def test_a_drawn_card_can_be_played_only_on_the_next_turn():
    position = after(table("match", "stock: AH", DEAD), "d")
    assert (position.turn, legal(position)) == (1, {"d"})
    assert "w-f" in legal(after(position, "d"))


def test_a_draw_from_an_empty_stock_turns_the_waste_over_and_turns_its_first_card():
    layout = after(table("match", "waste: 2S 3S 4S", LIVE), "d").layouts[0]
    assert (layout.waste, layout.stock) == (cards("2S"), cards("3S 4S"))


def test_with_no_stock_and_no_waste_a_draw_passes():
    position = after(table("match", LIVE, LIVE), "d")
    assert (position.turn, position.result) == (1, None)


def test_the_first_with_all_cards_home_wins_at_once():
    position = table("match", "home: QS", "1: KS | count: 51", turn=1)
    assert after(position, "1-f").result == Result("cleared", 1)


@pytest.mark.parametrize(("counts", "winner"), [((3, 2), 0), ((2, 3), 1), ((2, 2), None)])
def test_when_neither_can_progress_the_next_draw_ends_it_by_count(counts, winner):
    position = table("match", *(f"{DEAD} | count: {count}" for count in counts))
    assert after(position, "d").result == Result("blocked", winner)
    assert legal(after(position, "d")) == set()


@pytest.mark.parametrize(
    "board",
    [
        "rest: KS | stock: 9D 5C QH",
        "rest: KS | waste: AH 9D 5C",
        "1: 8H 7C | 2: 8D | rest: 5S | home: 7H",
    ],
)
def test_one_player_who_can_still_progress_keeps_the_game_going(board):
    assert after(table("match", DEAD, board), "d").result is None


def test_it_is_blocked_once_both_have_drawn_more_often_than_they_have_cards():
    position = after(table("match", f"{LIVE} | stock: 9D", f"{LIVE} | stock: 9D 5C"), "d " * 5)
    assert position.result is None
    assert after(position, "d").result == Result("blocked", None)


def test_progress_by_anyone_restarts_both_counts_and_a_mere_move_does_not():
    position = table("match", f"2: 8H 7C | 3: 8D | {LIVE}", f"{LIVE} | idle: 1")
    assert after(position, "2-3 d").result == Result("blocked", None)
    assert after(position, "1-f d").result is None


@pytest.mark.parametrize("seed", range(20))
def test_every_match_ends(seed):
    last = played_game("match", seed, 5000)[0][-1]
    assert last.result.winner == last.leader


def test_a_match_of_nothing_but_draws_ends_after_one_pass():
    position, draws = numbered_deal(MATCH, 1).start(), 0
    while not position.result:
        position, draws = play(position, DRAW), draws + 1
    assert (draws, position.result) == (50, Result("blocked", None))
