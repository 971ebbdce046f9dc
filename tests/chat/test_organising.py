"""The pages behind a tournament's Organise button."""

from solitaire.service.tournaments.model import BREAK
from tests.chat.test_tournaments import board_of, called, start

REST = 5  # seconds, after which a card has been drawn again


async def tap(person, page, *labels):
    for label in labels:
        await person.tap(page, label)
    await person.club.wait(REST)


def with_button(club, label):
    return [one for one in club.messages() if label in one.labels]


async def test_a_player_is_removed_and_let_back_in_and_a_round_is_counted_early(club):
    alice, dan = club.alice, club.join("Dan")
    card = await called(alice, club.bob, club.carol, dan, format="swiss")
    tools = await alice.tap(card, "Organise")
    await alice.choose(tools, "Dan")
    await tap(alice, tools, "Remove", "Remove them")
    assert "Dan" not in card.text and "removed you" in (await dan.tap(card, "Join")).text
    await tap(alice, tools, "Let them back in")
    assert "Carol, Dan" in card.text

    board = await board_of(dan, await start(club, card))
    await tap(alice, tools, "Remove", "Remove them")
    await club.wait(REST)
    assert "Dan resigned" in board.text and "Dan" not in card.text
    await tap(alice, tools, "Let them back in")
    assert "You are in the next round" in (await dan.tap(card, "My board")).text

    await tap(alice, tools, "Back", "End early", "Count this round")
    assert "ended it early" in tools.text
    (podium,) = with_button(club, "Again")
    assert "is the champion" in podium.text and "ended it early" in podium.text


async def test_a_dropped_first_round_leaves_nothing_to_organise(club):
    card = await called(club.alice, club.bob, club.carol, format="swiss")
    await start(club, card)
    tools = await club.alice.tap(card, "Organise")
    await club.alice.choose(tools, "Bob")
    await tap(club.alice, tools, "Back", "End early", "Drop this round")
    await club.wait(BREAK)
    assert len(club.messages()) == 2 and not tools.labels and not tools.options


async def test_a_weekly_one_that_is_called_off_comes_back_until_it_is_stopped(club):
    alice = club.alice
    card = await called(alice, starts="20:00", weekly=True)
    for day in (8, 15, 22):
        await tap(alice, await alice.tap(card, "Organise"), "Call it off", "Call it off")
        (card,) = with_button(club, "Join")
        assert f"Monday {day} March 2027, 20:00 (UTC) · every week" in card.text
    tools = await alice.tap(card, "Organise")
    await tap(alice, tools, "Stop repeating")
    assert "the last one" in tools.text and "every week" not in card.text
    await tap(alice, tools, "Call it off", "Call it off")
    assert "called off" in card.text and not with_button(club, "Join")
