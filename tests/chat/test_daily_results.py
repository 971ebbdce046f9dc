"""What a daily's result says and shares, and what the next cards say of it."""

from datetime import timedelta

import pytest

from solitaire.service.dailies.sharing import to_share
from solitaire.service.players.model import Player, Request
from solitaire.solver.advice.dealer import count_card_moves
from tests.chat.test_daily import DAY, HOUR, cards
from tests.support.dailies import MONDAY, proven, stock_dailies, win


@pytest.fixture
async def club(club):
    await stock_dailies(club.store, days=9)
    club.admin = club.join("Admin", admin=True)
    return club


async def klondike(player, *rows, seconds=0):
    board = await player.slash("daily", game="klondike")
    for text in rows:
        await player.type_in(board, text)
    player.club.now += seconds
    return await win(player, board)


async def give_up(player):
    board = await player.slash("daily", game="klondike")
    await player.tap(await player.tap(board, "Resign"), "Resign")
    return await player.slash("daily", game="klondike")


async def test_a_result_has_time_par_place_and_streak_and_shares_them_with_no_card(club):
    par = count_card_moves(proven("klondike")[1])
    await klondike(club.alice)
    await club.wait(DAY)
    lost = await give_up(club.carol)
    assert f"Par {par}" in lost.text and "Place" not in lost.text and "streak" not in lost.text
    result = await klondike(club.alice, "d,u", seconds=272)
    game_id, moves = result.game_id, (await club.game(result)).details.line.card_moves
    for words in (
        "4:32",
        f"{moves - par} over par ({par})",
        "🥇 Place 1 of 2 in the server",
        "2-day streak",
    ):
        assert words in result.text

    await klondike(club.bob)
    shared = await club.alice.tap(result, "Share")
    assert shared.handle.content.splitlines() == [
        "Alice · Klondike daily, 2027-03-02",
        "🟨" + "🟩" * 9,
        f"Solved! · ⏱️ 4:32 · ⛳ par +{moves - par}",
        f"0 hints · 1 undo · {moves} moves",
        "🥈 Place 2 of 3 · 🔥 2-day streak",
    ]
    assert list(shared.files) == ["progress.png"] and not shared.private
    assert "⬛" * 9 in (await club.carol.tap(lost, "Share")).text
    assert "Place 2 of 3" in (await club.alice.slash("daily", game="klondike")).text
    assert "one direct message" in (await club.alice.tap(club.alice.answers[-1], "Remind")).text

    abroad = await to_share(club.service, Request(1, Player(club.alice.id)), game_id)
    assert (abroad.view.kind.score.place, abroad.view.kind.score.in_server) == (2, False)


async def test_a_card_opens_with_yesterday_and_gets_its_best_line_when_that_has_closed(club):
    await club.admin.slash("setup", games="klondike")
    await club.run_jobs()
    own = await klondike(club.alice, "h")
    await give_up(club.carol)
    late = await club.bob.slash("daily", game="klondike")
    assert "Review" not in own.labels
    await club.wait(12 * HOUR)
    card = cards(club)[-1]
    assert card.text.startswith("Yesterday's Klondike had only assisted")
    assert card.labels == ["Play"]
    assert "3 players tried, and 1 solved" in card.text and "1-day streak" in card.text
    assert "still playing" in (await club.alice.slash("review")).text

    await win(club.bob, late)
    await club.restart()
    assert "👑 **Bob** won" in card.text and card.labels == ["Play"]
    await club.wait(2 * HOUR + 1)
    best = await club.admin.tap(card, "Replay the best line")
    assert "by Bob" in best.text and list(best.files) == ["klondike-2027-03-01.gif"]
    again = await club.admin.slash("daily", game="klondike", date="yesterday")
    assert "practice" in again.text
    assert "did not play" in (await club.admin.tap(card, "Review mine")).text
    assert "could still be won" in (await club.carol.tap(card, "Review mine")).text
    assert "all the way" in (await club.alice.slash("review")).text

    await club.bob.erase()
    await club.run_jobs()
    assert "Bob" not in card.text


async def test_mondays_card_names_the_weeks_winner_and_a_missed_day_ends_the_servers_streak(club):
    await club.wait(3 * DAY)
    await klondike(club.bob)
    await club.wait(2 * DAY)
    await klondike(club.alice)
    await club.wait(DAY)
    await club.admin.slash("setup", games="klondike")
    await club.run_jobs()
    await klondike(club.alice)
    await club.wait(DAY)
    sunday, monday = cards(club)
    assert str(MONDAY + timedelta(7)) in monday.text and "last week" not in sunday.text
    assert "**Alice** won last week, with 2 wins" in monday.text and "2-day streak" in monday.text
    await club.wait(DAY)
    tuesday = cards(club)[-1]
    assert "Nobody here played yesterday's" in tuesday.text and "streak" not in tuesday.text
    assert "my solver's line" in (await club.bob.tap(tuesday, "Replay the best line")).text


async def test_a_plan_for_both_games_stays_one_for_two(club):
    await club.admin.slash("setup", games="both")
    await club.admin.slash("setup", hour=1)
    await club.run_jobs()
    assert ["Klondike" in card.text for card in cards(club)] == [False]
