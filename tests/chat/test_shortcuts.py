import pytest

from solitaire.rules.legality import card_moves
from solitaire.rules.moves import pile_code
from solitaire.rules.play import play
from tests.support.tables import after, table
from tests.support.tapping import controls

COLUMNS = "1: (KS) 8H | 2: (KD) 5S | rest: (KC) QD"
# Every 5 and 7 fits on each of the other columns that end in a red 6 or 8.
CROWDED = " | ".join(f"{n}: (KS) " + " ".join(["5S 5C"] * 5) + " 6H" for n in range(1, 7))


async def position_of(club, board):
    return (await club.game(board)).position


async def test_next_playable_draws_until_a_card_fits_and_is_undone_as_one(club):
    start = table("klondike", f"{COLUMNS} | stock: 9D 3S 7C 4D")
    board = await club.solo(start)
    await club.alice.tap(board, "Next playable")
    assert await position_of(club, board) == after(start, "d d d")
    await club.alice.tap(board, "Undo")
    assert await position_of(club, board) == start


async def test_stock_cards_are_offered_only_once_seen_and_one_tap_plays_them(club):
    board = await club.solo(table("klondike", f"{COLUMNS} | stock: 9D 7C 3S"))
    assert not any(label.startswith("Stock") for label in board.labels)
    seen = table("klondike", f"{COLUMNS} | stock: 9D 7C 3S | redeals: 1")
    await club.arrange(board, seen)
    await club.alice.tap(board, "Stock 7♣ → 1")
    assert await position_of(club, board) == after(seen, "d d w-1")


@pytest.mark.parametrize(("redeals", "offers"), [(2, ["Stock 7♣ → 1 (new pass)"]), (3, [])])
async def test_harp_offers_nothing_beyond_its_last_pass(club, redeals, offers):
    board = await club.solo(table("harp", f"{COLUMNS} | waste: 7C 9D | redeals: {redeals}"))
    assert [label for label in board.labels if label.startswith("Stock")] == offers


async def test_all_home_plays_what_fits_but_not_a_card_that_it_turns(club):
    start = table("klondike", "1: (KS 8H) 7H | 2: 6H | home: 5H | stock: 9D")
    board = await club.solo(start)
    await club.alice.tap(board, "All home")
    assert await position_of(club, board) == after(start, "2-f 1-f")


async def test_a_game_with_nothing_left_to_decide_finishes_by_itself(club):
    await club.alice.prefer("I send them home myself")
    board = await club.solo(table("klondike", "1: (QS) KS | waste: KD | home: JS KH QD KC"))
    await club.alice.tap(board, "K♠ → 2")
    assert "Solved!" in board.text


async def test_pile_buttons_pick_up_put_down_send_home_and_let_go(club):
    await club.alice.prefer("Pile buttons")
    start = table("klondike", "1: (KS) 8H | 2: (KD) 7C | 3: (KC) 6H | home: 5H | stock: 9D")
    board = await club.solo(start)
    plain = board.files
    assert not any("→" in label for label in board.labels)
    await club.alice.tap(board, "2")
    assert board.files != plain
    assert "7♣ needs a red 8" in (await club.alice.tap(board, "3")).text
    await club.alice.tap(board, "Cancel")
    assert board.files == plain
    for label in ("2", "1", "3", "3", "Home", "1"):
        await club.alice.tap(board, label)
    assert await position_of(club, board) == after(start, "2-1 3-f f6H-1")


async def test_pile_buttons_ask_when_several_lengths_fit(club):
    await club.alice.prefer("Pile buttons")
    start = table("milligan-harp", "1: (KS) 8H 7C 6D | stock: 9D")
    board = await club.solo(start)
    await club.alice.tap(board, "1")
    await club.alice.tap(board, "2")
    await club.alice.tap(board, "7♣ → 2")
    assert await position_of(club, board) == after(start, "1-2/2")


async def test_every_move_of_a_crowded_yukon_is_on_some_page(club):
    start = table("milligan-yukon", CROWDED)
    board = await club.solo(start)
    legal, offered = {str(move) for move in card_moves(start)}, set()
    assert len(legal) > 290
    for _ in range(len(legal) // 24 + 1):
        offered |= {deed[1] for _, _, deed in controls(board) if deed[0] in ("move", "other")}
        await club.alice.choose(board, "Next page")
    assert legal <= offered


async def test_the_longest_choice_of_lengths_fits_with_pile_buttons(club):
    await club.alice.prefer("Pile buttons")
    pile = " ".join(rank + suit for suit in "SHDC" for rank in "23456789TJQK") + " 5S 6S"
    start = table("milligan-yukon", f"1: (KS) {pile} | stock: 9D")
    board = await club.solo(start)
    wanted = [move for move in card_moves(start) if pile_code(move.target) == "2"]
    assert len(wanted) == 50
    await club.alice.tap(board, "1")
    await club.alice.tap(board, "2")
    offered = {deed[-1] for _, _, deed in controls(board)}
    assert {str(move) for move in wanted} <= offered
    assert len((await club.alice.slash("move", moves="1 2")).options) == 50
    await club.alice.make(board, wanted[-1])
    assert await position_of(club, board) == play(start, wanted[-1])
