import pytest

from tests.support.tables import table

OTHERS = "KS KS KD KD KC KC"


@pytest.mark.slow
async def test_following_hints_wins_and_each_is_counted(club):
    board = await club.alice.slash("play", game="klondike")
    plain, hints = board.files, 0
    while "Solved!" not in board.text:
        await club.alice.tap(board, "Hint")
        assert "💡" in board.text and "guess" not in board.text and board.files != plain
        await club.alice.tap(board, "Play hint")
        plain, hints = board.files, hints + 1
    assert f"{hints} hints · 0 undos" in board.text


async def test_asking_again_in_the_same_position_is_one_hint(club):
    await club.alice.slash("play", game="klondike")
    await club.alice.slash("hint")
    board = await club.alice.slash("hint")
    assert (await club.game(board)).details.line.hints == 1


async def test_a_lost_position_is_called_lost_with_a_way_back(club):
    await club.alice.prefer("I send them home myself")
    # Dealing first buries the 4 under two cards, and the reserve takes only one.
    stock = "6H 7H 8H 9H TH JH QH KH 5H"
    start = table("miss-milligan", f"1: 4H | stock: {stock} | home: 3H KH {OTHERS}")
    board = await club.solo(start)
    await club.alice.tap(board, "Deal")
    await club.alice.tap(board, "Hint")
    assert "can no longer be won" in board.text
    await club.alice.tap(board, "Back to winnable")
    assert (await club.game(board)).position == start


async def test_a_stuck_board_says_so_unasked_but_only_once_the_stock_was_seen(club):
    board = await club.solo(table("miss-milligan", "rest: 5S | reserve: 9H | stock: 9S"))
    assert "No progress" not in board.text
    await club.alice.tap(board, "Deal")
    assert "No progress is possible" in board.text
    assert {"Undo", "Restart", "New deal"} <= set(board.labels)
    question = await club.alice.tap(board, "New deal")
    assert "counts as lost" in question.text and (await club.game(board)).status == "running"
    new = await club.alice.tap(question, "New deal")
    assert "Resigned" in club.messages()[0].text and "Deal (96)" in new.labels
