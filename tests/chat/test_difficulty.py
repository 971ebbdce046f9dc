"""`/play` with a difficulty."""

from solitaire.solver.advice.dealer import grade_of, score_of


async def test_a_game_has_the_difficulty_that_was_asked_for_and_so_has_the_next(club):
    board = await club.alice.slash("play", game="klondike", difficulty="hard")
    assert "hard" in board.text
    games = [await club.game(board)]
    await club.wait(75)
    result = await club.alice.confirm(board, "Resign")
    assert "⏱️ 1:15" in result.text
    games.append(await club.game(await club.alice.tap(result, "New deal")))
    assert [grade_of("klondike", score_of(one.deal)) for one in games] == ["hard", "hard"]

    refusal = await club.alice.slash("play", deal="1", difficulty="easy")
    assert refusal.private and "not both" in refusal.text
