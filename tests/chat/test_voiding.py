"""`/void-result`, and how ratings read."""

import pytest

from bot.chat.features import voiding
from solitaire.service.ratings.model import SHORT_EVERY
from tests.support.arranging import arrange
from tests.support.dailies import stock_dailies, win
from tests.support.racing import called, resign, started
from tests.support.tables import table


@pytest.fixture
def admin(club):
    return club.join("Admin", admin=True)


async def bob_gives_up(club):
    await club.both_move(await club.match())
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    await club.run_jobs()
    return club.messages()[-1]


async def test_a_provisional_rating_has_a_question_mark_and_no_medal(club):
    result = await bob_gives_up(club)
    assert "Alice 1086? (+86)" in result.text
    assert "only one short game a week" in (await bob_gives_up(club)).text
    assert "1086? · 1 won" in (await club.alice.slash("stats")).text
    listed = (await club.alice.slash("leaderboard", game="match")).text
    assert "**1** Alice · **1086?**" in listed and "? is provisional" in listed


async def test_a_match_is_picked_confirmed_and_voided(club, admin, monkeypatch):
    monkeypatch.setattr(voiding, "MAX_OPTIONS", 1)
    result = await bob_gives_up(club)
    await club.wait(SHORT_EVERY)
    await bob_gives_up(club)
    page = await admin.slash("void-result", player=club.alice)
    assert page.private and page.labels == ["Older"]
    await admin.choose(await admin.tap(page, "Older"), "Won against Bob")
    assert "Void this result?" in page.text and r"2027\-03\-01" in page.text
    assert "Matches: 2 of 2 won" in (await club.alice.slash("stats")).text
    confirm = page.button("Void it")["custom_id"]
    assert "The result is voided" in (await admin.use(page, confirm)).text
    await club.wait(5)
    stats = (await club.alice.slash("stats")).text
    assert "1 of 1 won" in stats and "1086?" in stats and "Against Bob: 1 won" in stats
    assert "**Voided**" in result.text and "Ratings" not in result.text


async def test_a_daily_win_leaves_this_servers_standings_for_good(club, admin):
    await stock_dailies(club.store, 1)
    await win(club.alice)
    page = await admin.choose(await admin.slash("void-result", player=club.alice), "Daily")
    await admin.tap(page, "Void it")
    await club.alice.slash("daily")
    for period in ("today", "week", "all"):
        assert "Alice" not in (await club.bob.slash("leaderboard", period=period)).text
    assert "streak 1" in (await club.alice.slash("stats")).text
    assert "no match, race or daily win" in (await admin.tap(page, "Void another")).text


async def test_a_shared_last_place_takes_no_medal_and_a_voided_race_none(club, admin):
    people = club.alice, club.bob, club.carol
    card = await called(*people)
    boards = await started(card, *people)
    for board, top in zip(boards, ("9H", "8H", "8H"), strict=True):
        rest = "(TH JH) KH" if top == "9H" else "(9H TH JH) KH"
        position = table("klondike", f"1: {rest} | stock: QH | home: {top} KS KD KC")
        await arrange(club.service, board.game_id, position)
    await club.run_jobs()
    for board in boards:
        await board.who.tap(board, "Draw")
        await resign(board)
    await club.wait(5)
    assert "🥇 Alice" in card.text and "🥈" not in card.text
    assert card.text.count("rating 977? (-23)") == 2
    page = await admin.slash("void-result", player=club.bob)
    await admin.tap(await admin.choose(page, "Race: place 2 of 3"), "Void it")
    await club.wait(5)
    assert "**Voided**" in card.text and "🥇" not in card.text and "rating" not in card.text
