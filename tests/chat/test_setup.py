"""`/setup`: the daily card when things go wrong, and a server's defaults."""

import pytest

from tests.chat.test_daily import DAY, HOUR, cards
from tests.support.dailies import stock_dailies, win
from tests.support.history import all_rows


@pytest.fixture
async def club(club):
    await stock_dailies(club.store, days=12)
    club.admin, club.other = club.join("Admin", admin=True), await club.channel_without()
    return club


async def set_up(club, **options):
    answer = await club.admin.slash("setup", **options)
    await club.run_jobs()
    return answer.text


def letters(club):
    return [one.text for one in club.messages(club.admin.actor.user.dm_channel)]


async def test_away_and_back_posts_no_second_card(club):
    for channel in (club.channel, club.other, club.channel):
        await set_up(club, games="double", channel=channel)
    assert len(cards(club)) == len(club.messages(club.other)) == 1


async def test_a_card_left_behind_keeps_up_and_forgets_a_deleted_player(club):
    for channel in (club.channel, club.other):
        await set_up(club, games="double", channel=channel)
    both = [*cards(club), *club.messages(club.other)]
    await win(club.alice)
    await club.run_jobs()
    assert ["Alice" in card.text for card in both] == [True, True]
    await club.alice.erase()
    await club.run_jobs()
    assert ["Alice" in card.text for card in both] == [False, False]


@pytest.mark.parametrize("options", [{}, {"hour": 3}])
async def test_a_deleted_card_comes_back_with_setup_and_not_by_itself(club, options):
    await set_up(club, games="double")
    club.env.backend.delete_message(club.channel.id, cards(club)[0].id)
    await win(club.alice)
    await club.wait(HOUR)
    assert cards(club) == []
    for _ in range(2):
        await set_up(club, **options)
    (card,) = cards(club)
    assert "Alice" in card.text


async def test_a_bare_setup_does_not_undo_a_stop(club):
    await set_up(club, games="off")
    assert "I don't post" in await set_up(club)
    await club.wait(DAY)
    assert cards(club) == []
    await set_up(club, channel=club.channel)
    assert len(cards(club)) == 1


async def test_trouble_is_shown_until_it_is_over(club):
    await set_up(club, games="double", channel=club.other, hour=13)
    club.env.backend.delete_channel(club.other.id)
    await club.wait(HOUR)
    assert "no longer exists" in await set_up(club, hour=20)
    assert "failed" not in await set_up(club, channel=club.channel)


@pytest.mark.slow
async def test_a_deleted_channel_is_given_up_after_a_week_with_a_word(club):
    await set_up(club, games="double", channel=club.other)
    club.env.backend.delete_channel(club.other.id)
    for _ in range(7):
        await club.wait(DAY)
    assert len(letters(club)) == 1
    await club.wait(DAY)
    assert "I have stopped" in letters(club)[1]
    before = len(club.env.http_requests)
    await club.wait(DAY)
    assert len(club.env.http_requests) == before
    assert "failed for a week: the channel no longer exists" in await set_up(club)
    await set_up(club, games="double")
    assert len(cards(club)) == 1


async def test_a_server_that_was_left_unnoticed_is_forgotten_after_a_week(club):
    await set_up(club, games="double", threads=True)
    del club.env.backend.guilds[club.guild.id]
    path = f"/channels/{club.channel.id}/*"
    club.env.inject_error("*", path, status=403, code=50001, times=None)
    await club.restart(down=DAY)
    await club.wait(7 * DAY)
    rows = await all_rows(club.store)
    assert rows["schedules"] == rows["servers"] == []


async def test_a_default_starts_no_posts_and_leaves_the_rest_as_it_is(club):
    assert "gets a thread" in await set_up(club, threads=True)
    assert "I don't post" in await set_up(club)
    assert cards(club) == []
    await set_up(club, games="double", hour=20)
    text = await set_up(club, private=True)
    assert "20:00" in text and "gets a thread" in text and "Only its player" in text


async def test_an_option_wins_over_the_servers_default(club):
    await set_up(club, threads=True, private=True)
    assert (await club.alice.slash("play", deal="1")).private
    assert not (await club.alice.slash("play", deal="1", private=False)).private
    assert "to play" in (await club.match(thread=False)).text
    assert "in the thread" in (await club.match()).text
    await set_up(club, private=False)
    assert not (await club.alice.slash("play", deal="1")).private
