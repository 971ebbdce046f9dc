from datetime import timedelta

import pytest

from solitaire.rules.records import parse_record
from solitaire.service.dailies.attempts import forget_spent_attempts
from solitaire.service.dailies.deals import daily_deal, make_ahead
from tests.support.dailies import MONDAY, proven, stock_dailies, win
from tests.support.history import all_rows
from tests.support.tapping import follow_line

HOUR, DAY = 3600, 86_400


@pytest.fixture
async def club(club):
    await stock_dailies(club.store, days=9)
    club.admin = club.join("Admin", admin=True)
    return club


def cards(club):
    return [one for one in club.messages() if "can be won. For a rank" in one.text]


@pytest.mark.slow
async def test_a_deal_is_made_once_from_the_installations_secret_and_can_be_won(club):
    await club.wait(14 * DAY)
    async with club.store.write() as tables:
        await tables.installation.put("daily secret", "00" * 32)
    await make_ahead(club.service, days=0)
    daily = await daily_deal(club.service, "double", MONDAY + timedelta(14))
    board = await club.alice.slash("daily")
    assert board.private and "easy" in board.text and "deal" not in board.text
    await follow_line(club.alice, board, daily.proof)
    assert "Solved!" in board.text

    async with club.store.write() as tables:
        await tables.installation.put("daily secret", "11" * 32)
    assert (await club.game(await club.bob.slash("daily"))).deal == daily.deal


async def test_the_card_is_posted_once_at_its_hour_across_restarts_and_a_missed_day(club):
    await club.admin.slash("setup", games="double", hour=14)
    await club.wait(2 * HOUR - 1)
    assert cards(club) == []
    await club.wait(1)
    await club.restart()
    await club.admin.slash("setup", hour=13)
    await club.wait(DAY - HOUR - 1)
    assert len(cards(club)) == 1
    await club.wait(1)
    await club.restart(down=2 * DAY + HOUR)
    days = [one.text.split("daily, ")[1][:10] for one in cards(club)]
    assert days == ["2027-03-01", "2027-03-02", "2027-03-04"]


@pytest.mark.slow
async def test_the_card_starts_a_private_board_and_keeps_the_standings(club):
    await club.admin.slash("setup")
    await club.run_jobs()
    (card,) = cards(club)
    assert card.labels == ["Play Solo Double Solitaire", "Play Milligan Harp", "Play Klondike"]
    board = await club.alice.tap(card, "Play Milligan Harp")
    assert board.private
    await win(club.alice, board)
    await club.run_jobs()
    assert "Harp** · easy\n🥇 Alice · " in card.text and "hints" not in card.text
    await club.wait(DAY)
    card = cards(club)[1]
    assert "Harp** · easy\n-# 👑 Yesterday: **Alice**" in card.text
    assert "by Alice" in (await club.bob.choose(card, "Milligan Harp")).text


async def test_setup_can_stop_and_tells_the_admin_what_keeps_it_from_posting(club):
    closed = await club.channel_without("send_messages")
    assert "can't post" in (await club.admin.slash("setup", channel=closed)).text
    await club.admin.slash("setup", games="double", hour=13)
    await club.deny(club.channel, "send_messages")
    for _ in range(3):
        await club.wait(HOUR)
    (letter,) = club.messages(club.admin.actor.user.dm_channel)
    assert "couldn't post" in letter.text
    assert "last post failed" in (await club.admin.slash("setup")).text

    await club.deny(club.channel)
    await club.wait(HOUR)
    await club.admin.slash("setup", games="off")
    await club.wait(DAY)
    assert len(cards(club)) == 1


async def test_one_attempt_follows_the_player_across_servers(club):
    guild = club.new_guild()
    channel = guild.create_text_channel("cards")
    abroad = club.join("Alice", guild, user=club.alice.actor.user)
    await club.alice.tap(await club.alice.slash("daily"), "Draw")
    board = await abroad.slash("daily", channel)
    assert "Draw (58)" in board.labels
    await abroad.tap(await abroad.tap(board, "Resign"), "Restart instead")
    await win(abroad, where=channel)
    assert "Solved!" in (await club.alice.slash("daily")).text
    for table in (await club.bob.slash("leaderboard"), await abroad.slash("leaderboard", channel)):
        assert "Alice · 1 won · 0 hints · 1 undo" in table.text


async def test_the_leaderboard_ranks_by_wins_then_hints_then_undos(club):
    for player, taps in ((club.alice, ["Hint"]), (club.bob, ["Draw", "Undo"]), (club.carol, [])):
        board = await player.slash("daily")
        for label in taps:
            await player.tap(board, label)
        await win(player, board)

    async def order(period):
        lines = (await club.bob.slash("leaderboard", period=period)).text.splitlines()[1:-1]
        return [line.split()[1] for line in lines if " won" in line and "·" in line]

    assert await order("today") == ["Carol", "Bob", "Alice"]
    await club.wait(DAY)
    await win(club.alice)
    assert await order("today") == ["Alice"]
    assert await order("week") == ["Alice", "Carol", "Bob"]
    await club.wait(6 * DAY)
    assert (await order("week"), len(await order("all"))) == ([], 3)


@pytest.mark.slow
async def test_settings_do_not_change_the_count_of_moves(club):
    await club.bob.prefer("I send them home myself")
    by_hand = await club.bob.slash("daily")
    await follow_line(club.bob, by_hand, proven("double")[1])
    by_itself = await win(club.alice, line=proven("double")[1])
    assert by_hand.text.splitlines()[1] == by_itself.text.splitlines()[1]


async def test_an_attempt_begun_before_midnight_counts_until_two(club):
    await club.wait(12 * HOUR - 1)
    prompt, late = await club.alice.slash("daily"), await club.bob.slash("daily")
    await club.wait(2 * HOUR)
    assert "still finishing" in (await club.carol.slash("daily", date="2027-03-01")).text
    await club.bob.tap(late, "Draw")
    await club.bob.tap(late, "Undo")
    await win(club.alice, prompt)
    await club.wait(2)
    await win(club.bob, late)
    table = (await club.bob.slash("leaderboard", period="week")).text
    assert "Alice" in table and "Bob" not in table and "unranked" in late.text


async def test_the_cards_stay_secret_until_the_day_has_closed(club):
    board = await win(club.alice)
    shared = await club.alice.tap(board, "Share")
    assert not shared.private and "Solved!" in shared.text and shared.labels == ["Play it too"]
    assert "already" in (await club.alice.tap(board, "Share")).text
    await club.wait(14 * HOUR)
    assert board.labels == ["Share", "Remind me of my streak"]
    assert "`/export` has its replay from" in board.text
    assert "still playing" in (await club.alice.slash("export")).text
    await club.wait(1)
    (data,) = (await club.alice.slash("export")).files.values()
    assert parse_record(data).last_position().result
    unranked = await club.alice.slash("daily", date="2027-03-01")
    assert "unranked" in (await club.alice.tap(unranked, "Draw")).text
    assert "Draw (58)" in (await club.alice.slash("daily", date="2027-03-01")).labels


async def test_deleting_ones_data_gives_no_second_attempt(club):
    await club.alice.slash("daily")
    await club.alice.erase()
    assert "before you deleted" in (await club.alice.slash("daily")).text
    await club.wait(DAY)
    await forget_spent_attempts(club.service)
    assert (await all_rows(club.store))["attempts"] == []
    assert (await club.alice.slash("daily")).files


async def test_a_new_channel_gets_todays_card(club):
    other = club.guild.create_text_channel("other")
    for channel in (club.channel, other):
        await club.admin.slash("setup", channel=channel, games="double")
        await club.run_jobs()
        assert len(club.messages(channel)) == 1


@pytest.mark.parametrize(
    ("day", "reason"), [("2027-03-02", "not come yet"), ("1 March", "year-month-day")]
)
async def test_a_future_or_unreadable_date_is_refused(club, day, reason):
    assert reason in (await club.alice.slash("daily", date=day)).text


async def test_a_streak_grows_survives_a_restart_and_ends_with_a_missed_day(club):
    async def streaks():
        page = await club.alice.slash("stats")
        assert list(page.files) == ["calendar.png"]
        return page.text.split("won · streak ")[1].splitlines()[0]

    for _ in range(2):
        await win(club.alice)
        await club.restart(down=DAY)
    assert await streaks() == "2 · longest 2"
    await club.wait(DAY)
    assert await streaks() == "0 · longest 2"
    await win(club.alice)
    assert await streaks() == "1 · longest 2"
