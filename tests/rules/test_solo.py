import pytest

from render.text.reasons import say
from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import DRAW, parse_move
from solitaire.rules.play import play
from solitaire.rules.position import Result
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.rules.view import witness
from solitaire.rules.violations import RuleError
from tests.support.refusals import refused
from tests.support.tables import after, cards, legal, table

SIX_GAMES = ("double", "milligan-harp", "klondike", "harp", "milligan-yukon", "miss-milligan")


def test_a_run_or_any_lower_part_of_it_moves_onto_the_other_colour():
    position = table("double", "1: 9S 8H 7C | 2: TD | 3: 9C | 4: 8D | 5: 8S")
    assert legal(position) == {"1-2/3", "1-3/2", "1-4", "3-2", "4-3"}


def test_an_uncovered_card_turns_over():
    position = table("double", "1: (2S 3D) 7C | 2: 8H")
    assert after(position, "1-2") == table("double", "1: (2S) 3D | 2: 8H 7C")


def test_either_foundation_of_a_suit_takes_a_card():
    position = table("double", "1: 2H | 2: 6H | 3: 3H | home: 5H AH")
    assert legal(position) == {"1-f", "2-f"}
    assert after(position, "1-f 2-f 3-f") == table("double", "home: 6H 3H")


@pytest.mark.parametrize("game", SIX_GAMES)
def test_what_fills_an_empty_column(game):
    moves = legal(table(game, "1: KS | 2: 5H"))
    assert "1-3" in moves
    assert ("2-3" in moves) == (game in ("milligan-harp", "milligan-yukon"))


@pytest.mark.parametrize("game", SIX_GAMES)
def test_all_but_miss_milligan_allow_a_take_back(game):
    assert ("f7H-1" in legal(table(game, "1: 8S | home: 7H"))) == (game != "miss-milligan")


@pytest.mark.parametrize("game", SIX_GAMES)
def test_only_milligan_yukon_moves_cards_that_are_not_in_order(game):
    assert ("1-2/3" in legal(table(game, "1: 7C KD 2S | 2: 8H"))) == (game == "milligan-yukon")


def test_a_draw_from_an_empty_stock_turns_the_waste_over_and_draws_nothing():
    position = table("double", "stock: 2S 3S")
    assert after(position, "d d") == table("double", "waste: 2S 3S")
    assert after(position, "d d d") == table("double", "stock: 2S 3S | redeals: 1")
    assert "d" in legal(after(position, "d " * 100))


def test_harp_has_four_passes_in_all():
    position = after(table("harp", "stock: 2S 3S"), "d d " + "d d d " * 3)
    with refused("You have made your last pass through the stock"):
        play(position, DRAW)


def test_a_row_is_dealt_onto_empty_columns_too():
    position = after(table("milligan-harp", "2: KS | stock: 2S 3S 4S"), "d")
    assert position == table("milligan-harp", "1: 2S | 2: KS 3S | 3: 4S")


def test_the_ninth_and_last_row_of_milligan_harp_has_four_cards():
    position = after(numbered_deal(SOLO_VARIANTS["milligan-harp"], 1).start(), "d " * 9)
    assert [len(up) for _, up in position.layout.columns] == [10] * 4 + [9] * 4
    assert "d" not in legal(position)


def test_a_run_is_lifted_to_the_reserve_and_played_from_there_like_a_column():
    position = after(table("miss-milligan", "1: KS 3C 2H AS | 2: 3S | 3: 4D"), "1-r/3")
    assert legal(position) - {f"1-{n}" for n in range(4, 9)} == {"r-f", "r-2/2", "r-3/3", "2-3"}
    assert after(position, "r-f r-2").layout.reserve == cards("3C")
    assert "1-r" in legal(after(position, "r-3/3"))


def test_the_last_card_home_wins_and_ends_the_game():
    position = after(table("klondike", "1: KS | home: QS KH KD KC"), "1-f")
    assert (position.result, legal(position)) == (Result("cleared", 0), set())
    with refused("This game is over"):
        after(position, "fKS-1")


@pytest.mark.parametrize(
    ("game", "board", "move", "reason"),
    [
        ("double", "1: 7C | 2: 8S", "1-2", "7♣ needs a red 8"),
        ("double", "1: TH | 2: 8S", "1-2", "10♥ needs a black Jack"),
        ("double", "1: 7C", "1-2", "Only a King can fill an empty column"),
        ("double", "1: KC | 2: 8S", "1-2", "K♣ needs an empty column"),
        ("double", "1: 7C", "1-f", "7♣ can go home only onto 6♣"),
        ("double", "1: 2H AC", "1-f/2", "2♥ is covered: cards go home one at a time"),
        ("double", "1: 7C", "1-1", "7♣ is already there"),
        ("double", "1: 7C", "2-1", "Column 2 is empty"),
        ("double", "1: (8H) 7C", "1-2/2", "Column 1 has only 1 face-up card"),
        ("double", "waste: 8H 7C", "w-2/2", "Only the top card of the waste can be played"),
        ("double", "1: 8S | home: 8H", "f7H-1", "7♥ is not on top of a foundation"),
        ("double", "1: 7C", "1-r", "Solo Double Solitaire has no reserve"),
        ("double", "", "d", "The stock and the waste are both empty"),
        ("klondike", "1: KC", "1-8", "There is no column 8: this game has 7"),
        ("milligan-harp", "1: 7C 2D", "1-2/2", "7♣ is covered by cards that are not in order"),
        ("milligan-harp", "", "w-1", "Milligan Harp has no waste"),
        ("milligan-harp", "", "d", "The stock is empty, and there is no redeal"),
        ("miss-milligan", "1: 7C | stock: 2S", "1-r", "The reserve opens once the stock is empty"),
        ("miss-milligan", "1: 7C | reserve: 8H", "1-r", "Nothing can be added to the reserve"),
        ("match", "1: 8S | home: 7H", "f7H-1", "In this game a card that is home stays home"),
    ],
)
def test_a_refusal_says_why(game, board, move, reason):
    with pytest.raises(RuleError) as caught:
        after(table(game, board), move)
    assert say(caught.value.reason) == f"{reason}."


@pytest.mark.parametrize(
    ("game", "board", "move", "moved", "turned"),
    [
        ("double", "1: (2S 3D) 8H 7C | 2: 9S", "1-2/2", "8H 7C", "3D"),
        ("double", "1: 8S | home: 7H", "f7H-1", "7H", ""),
        ("double", "stock: 2S 3S", "d", "2S", ""),
        ("double", "waste: 2S 3S", "d", "", ""),
        ("milligan-harp", "stock: 2S 3S", "d", "2S 3S", ""),
        ("match", "waste: 2S 3S", "d", "2S", ""),
    ],
)
def test_an_onlooker_sees_what_moved_and_what_turned_over(game, board, move, moved, turned):
    position = table(game, board)
    seen = witness(position, parse_move(move), after(position, move))
    assert (seen.seat, seen.cards, seen.turned) == (0, cards(moved), (*cards(turned), None)[0])
