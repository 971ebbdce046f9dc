"""A result is earned."""

import pytest

from tests.support.dailies import stock_dailies, win
from tests.support.tables import table

NEARLY_WON = "1: KS | 2: (QH) KH | home: QS JH KD KC"


async def finish(club, *, hint=False):
    board = await club.solo(table("klondike", NEARLY_WON))
    if hint:
        await club.alice.tap(board, "Hint")
    await club.alice.type_in(board, "2 3")
    assert "Solved!" in board.text
    return board


async def stats(player):
    return (await player.slash("stats")).text


async def test_a_deal_that_was_finished_before_is_practice(club):
    assert "Practice" not in (await finish(club)).text
    assert "practice" in (await club.alice.slash("play", game="klondike", deal="01")).text
    assert "Practice" in (await finish(club)).text
    assert "1 of 1 won" in await stats(club.alice)
    assert "practice" not in (await club.bob.slash("play", game="klondike", deal="1")).text


async def test_of_two_games_of_one_deal_only_the_first_to_end_counts(club):
    boards = [await club.solo(table("klondike", NEARLY_WON)) for _ in range(2)]
    for board in boards:
        await club.alice.type_in(board, "2 3")
    assert "Practice" in boards[1].text and "1 of 1 won" in await stats(club.alice)


@pytest.mark.parametrize("way", ["export", "download"])
async def test_a_deal_whose_hidden_cards_were_handed_out_is_practice(club, way):
    board = await club.solo(table("klondike", NEARLY_WON))
    if way == "export":
        assert "this game is practice" in (await club.alice.slash("export")).text
    else:
        await club.alice.tap(await club.alice.slash("privacy"), "Download")
    await club.alice.type_in(board, "2 3")
    assert "Practice" in board.text and "No finished games" in await stats(club.alice)


async def test_a_deal_whose_replay_was_watched_is_practice(club):
    await club.alice.slash("play", deal="7")
    await club.alice.tap(await club.alice.slash("resign"), "Resign")
    await club.bob.tap(club.messages()[-1], "Replay")
    assert "practice" in (await club.bob.slash("play", deal="7")).text


async def test_a_win_with_hints_is_a_win_but_no_best(club):
    await finish(club, hint=True)
    assert "1 of 1 won · no best yet" in await stats(club.alice)


async def test_a_daily_won_with_hints_keeps_the_streak_but_takes_no_medal(club):
    await stock_dailies(club.store, 1)
    await win(club.alice, await club.alice.tap(await club.alice.slash("daily"), "Hint"))
    for period in ("today", "week", "all"):
        assert "**1** Alice" in (await club.bob.slash("leaderboard", period=period)).text
    assert "streak 1" in await stats(club.alice) and "Best" not in await stats(club.alice)
    await win(club.bob)
    assert (
        "🥇 Bob" in (text := (await club.bob.slash("leaderboard")).text) and "**2** Alice" in text
    )


async def test_a_daily_in_play_is_not_yet_lost(club):
    await stock_dailies(club.store, 1)
    board = await club.alice.slash("daily")
    page = await club.alice.slash("stats")
    assert "0 of 1" not in page.text and "still in play" in page.text and "Latest: none" in page.alt
    await club.alice.tap(await club.alice.tap(board, "Resign"), "Resign")
    assert "0 of 1 won" in await stats(club.alice)


@pytest.fixture
async def champion(club):
    """Alice heads the daily card, the standings and the ratings."""
    await stock_dailies(club.store, 1)
    club.admin = club.join("Admin", admin=True)
    await club.admin.slash("setup", games="double")
    await club.run_jobs()
    await win(club.alice)
    await club.both_move(await club.match())
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    await club.run_jobs()
    assert [text.count("🥇 Alice") + text.count("**1** Alice") for text in await tables(club)] == [
        1
    ] * 3


async def tables(club):
    asked = [await club.carol.slash("leaderboard", **one) for one in ({}, {"game": "match"})]
    await club.wait(5)
    return [one.text for one in (*asked, club.messages()[0])]


async def test_who_has_left_the_server_is_hidden_until_they_are_back(club, champion):
    club.guild.remove_member(club.alice.actor)
    await club.wait(300)
    standings, ratings, card = await tables(club)
    assert "Alice" not in standings + ratings + card and "**1** Bob" in ratings
    back = club.join("Alice", user=club.alice.actor.user)
    assert "🥇 Alice" in (await back.slash("leaderboard")).text


async def test_manage_server_can_remove_a_players_results_there(club, champion):
    question = await club.admin.slash("remove-results", player=club.alice)
    assert "🥇 Alice" in (await tables(club))[0]
    await club.admin.tap(question, "Remove")
    await club.alice.slash("daily")
    assert "Alice" not in "".join(await tables(club))
    assert "Against Alice" not in await stats(club.bob) and "streak 1" in await stats(club.alice)
