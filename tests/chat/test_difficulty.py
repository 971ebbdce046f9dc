"""`/play` with a difficulty."""

from solitaire.solver.advice.dealer import grade_of, score_of


async def test_a_game_has_the_difficulty_that_was_asked_for_and_so_has_the_next(club):
    board = await club.alice.slash("play", game="klondike", difficulty="hard")
    assert "hard" in board.text
    await club.wait(75)
    result = await club.alice.confirm(board, "Resign")
    assert "⏱️ 1:15" in result.text
    following = await club.alice.tap(result, "New deal")
    for one in (result, following):
        assert grade_of("klondike", score_of((await club.game(one)).deal)) == "hard"

    refusal = await club.alice.slash("play", deal="1", difficulty="easy")
    assert refusal.private and "not both" in refusal.text
