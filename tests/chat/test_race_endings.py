"""Who has won a race when somebody never came, or when the host's clock jumped."""

import pytest

from solitaire.service.races.clock import GRACE
from tests.support.racing import called, resign, started
from tests.support.tables import table


async def one_of_three_is_missing(club):
    card = await called(club.alice, club.bob, club.carol, style="simultaneous")
    return card, *await started(card, club.alice, club.bob)


@pytest.mark.parametrize("before", [0, GRACE])
async def test_the_last_one_left_wins_once_nobody_waits_for_the_third(club, before):
    card, alice, bob = await one_of_three_is_missing(club)
    await club.wait(before)
    await resign(alice)
    await club.wait(GRACE - before or 1)
    assert "**Bob wins**, as the last one left" in card.text and "You win!" in bob.text
    assert (await club.bob.export())["ended"] == {"by": "resignation", "winner": 1}


async def test_one_who_never_came_does_not_win_when_the_others_resign(club):
    card, alice, bob = await one_of_three_is_missing(club)
    await resign(alice)
    bob = await resign(bob)
    await club.wait(GRACE)
    assert "No winner" in card.text and "place" not in bob.text
    assert (await club.bob.export())["ended"] == {"by": "resignation", "winner": None}


@pytest.mark.parametrize("style", ["same-deal", "simultaneous"])
async def test_a_race_with_no_result_gives_no_place(club, style):
    card = await called(club.alice, club.bob, style=style)
    (alice,) = await started(card, club.alice)
    alice = await resign(alice)
    await club.wait(GRACE)
    assert "No result" in alice.text and "1 of 1" not in alice.text
    assert (await club.alice.export())["ended"]["winner"] is None


async def test_one_who_comes_in_time_to_an_empty_table_wins(club):
    card = await called(club.alice, club.bob, style="simultaneous")
    (alice,) = await started(card, club.alice)
    alice = await resign(alice)
    await club.bob.tap(card, "My board")
    await club.wait(1)
    assert "**Bob wins**, as the last one left" in card.text and "2 of 2" in alice.text


@pytest.mark.parametrize("noticed", [False, True])
async def test_a_clock_that_goes_back_changes_nobodys_time(club, noticed):
    card = await called(club.alice, club.bob)
    boards = await started(card, club.alice, club.bob)
    for board in boards:
        await board.who.prefer("I send them home myself")
        await club.arrange(board, table("klondike", "1: KS | home: QS KH KD KC"))
    await club.wait(30)
    await club.alice.make(boards[0], "1-f")
    await club.wait(10)
    club.now, club.set_back = club.now - 60, 60
    if noticed:
        await club.run_jobs()
    await club.bob.make(boards[1], "1-f")
    await club.wait(1)
    assert "**Alice wins**, with every card home in 0:30" in card.text
    assert "Bob · cleared in 0:40" in card.text
