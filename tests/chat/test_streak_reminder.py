import json

import pytest

from tests.chat.test_daily import DAY, HOUR
from tests.support.dailies import stock_dailies, win
from tests.support.history import all_rows
from tests.support.person import Person


@pytest.fixture
async def club(club):
    await stock_dailies(club.store, days=4)
    return club


def letters(player):
    return player.club.messages(player.actor.user.dm_channel)


async def test_one_message_for_who_asked_and_has_a_streak_to_lose(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    for player in (alice, carol):
        await player.prefer("Remind me of my streak")
    for player in (alice, bob):
        await win(player)
    await club.wait(8 * HOUR)
    await club.wait(DAY - 1)
    assert letters(alice) == []
    await club.wait(1)
    await club.restart()
    await alice.prefer("No streak reminder", "Remind me of my streak")
    await club.wait(HOUR)
    (letter,) = letters(alice)
    assert "streak of 1 day ends" in letter.text and letters(bob) == letters(carol) == []

    at_home = Person(club, alice.actor.user)
    await win(at_home, await at_home.tap(letter, "Solo Double Solitaire"))
    assert "won't remind" in (await at_home.tap(letter, "Turn reminders off")).text
    await club.wait(DAY)
    assert len(letters(alice)) == 1


async def test_a_failure_that_passes_is_tried_again_but_a_closed_door_is_not(club):
    await club.alice.prefer("Remind me of my streak")
    await win(club.alice)
    club.env.inject_error("POST", "/users/@me/channels", status=503, code=0, times=1)
    await club.wait(DAY + 8 * HOUR)
    assert letters(club.alice) == []
    await club.wait(60)
    assert len(letters(club.alice)) == 1

    await win(club.alice)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=1)
    await club.wait(DAY)
    await club.wait(HOUR)
    assert len(letters(club.alice)) == 1


async def test_they_go_out_one_a_second_and_all_wait_when_discord_says_too_fast(club):
    people = club.alice, club.bob, club.carol
    for player in people:
        await player.prefer("Remind me of my streak")
        await win(player)

    async def sent_after(seconds):
        await club.wait(seconds)
        await club.run_jobs()
        return sum(len(letters(player)) for player in people)

    assert await sent_after(DAY + 8 * HOUR) == 1
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=40003, times=1)
    assert [await sent_after(seconds) for seconds in (1, 59, 1, 1)] == [1, 1, 2, 3]


async def test_the_wish_is_in_the_download_and_goes_with_the_rest(club):
    await club.alice.prefer("Remind me of my streak")
    page = await club.alice.slash("privacy")
    (data,) = (await club.alice.tap(page, "Download")).files.values()
    assert "asked for: 1" in page.text and len(json.loads(data)["streak_reminders"]) == 1
    await club.alice.erase()
    assert (await all_rows(club.store))["streak_reminders"] == []
