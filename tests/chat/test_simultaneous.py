"""Simultaneous Solitaire in chat alone."""

import json

import pytest

from solitaire.rules.records import parse_record
from tests.support.racing import called, resign, started
from tests.support.tables import table

LIVELY = "7: (3C) 9C | stock: 8D"  # so that the game is not blocked


async def seated(club, *layouts):
    people = [club.alice, club.bob, club.carol][: len(layouts)]
    card = await called(*people, style="simultaneous")
    boards = await started(card, *people)
    await club.arrange(boards[0], table("simultaneous", *layouts))
    await club.wait(5)
    return card, *boards


async def test_a_rivals_move_makes_no_button_stale_but_ones_own_does(club):
    _, alice, bob = await seated(club, f"1: AS | {LIVELY}", f"1: AH | 2: AD | {LIVELY}")
    await club.bob.make(bob, "1-f")
    await club.bob.make(bob, "2-f")
    await club.run_jobs()
    assert "0 of 52" in alice.text and "Bob **0**" in alice.text  # nothing new for her to play
    await club.alice.make(alice, "1-f")
    assert "Alice **1**" in alice.text and "Bob **2**" in alice.text and "A♥" in alice.text
    await club.alice.slash("draw")
    game = await club.game(club.alice.answers[-1])
    assert [len(layout.waste) for layout in game.position.layouts] == [1, 0]


async def test_whoever_is_beaten_to_a_place_is_told_by_whom(club):
    _, alice, bob = await seated(club, f"1: 2S | home: AS | {LIVELY}", f"1: 2S | {LIVELY}")
    await club.bob.make(bob, "1-f")
    assert (await club.alice.make(alice, "1-f")).id == alice.id
    assert "Bob got there first with 2♠" in alice.text and "2♠ → home" not in alice.labels
    await club.alice.type_in(alice, "2s home")
    assert "Bob got there first" in alice.text


async def test_a_board_is_renewed_when_a_rivals_card_gives_a_move_at_most_every_2_s(club):
    _, alice, bob, carol = await seated(
        club, f"1: AS | 2: AH | {LIVELY}", f"1: 2S | 2: 2H | {LIVELY}", f"1: 5S | {LIVELY}"
    )
    before = carol.everything
    await club.alice.make(alice, "1-f")
    await club.run_jobs()
    assert "2♠ → home" in bob.labels
    await club.alice.make(alice, "2-f")
    await club.wait(1)
    assert "2♥ → home" not in bob.labels
    await club.wait(1)
    assert "2♥ → home" in bob.labels and carol.everything == before


async def test_a_blocked_game_is_counted_and_equal_counts_share_a_place(club):
    card, alice, bob, _ = await seated(club, "1: AS", "1: AH", "1: (2C) 9D")
    assert "no move can be taken back" in (await club.alice.slash("undo")).text
    await club.alice.make(alice, "1-f")
    await club.bob.make(bob, "1-f")
    await club.wait(1)
    assert "Alice, Bob share first place" in card.text and "blocked" in card.text
    assert "**3** 🌸 Carol" in card.text and "Your place: 1 of 3" in alice.text
    assert "Races: 0 of 1 won" in (await club.bob.slash("stats")).text


async def test_whoever_resigns_is_placed_last_and_the_last_one_left_wins(club):
    card = await called(club.alice, club.bob, club.carol, style="simultaneous")
    _, bob, carol = await started(card, club.alice, club.bob, club.carol)
    await club.bob.tap(bob, "Draw")
    bob = await resign(bob)
    assert (
        "You have resigned" in bob.text and "no game going" in (await club.bob.slash("draw")).text
    )
    await club.carol.tap(carol, "Draw")
    await club.alice.tap(await club.alice.slash("resign"), "Resign")
    await club.wait(1)
    assert "**Carol wins**, as the last one left" in card.text and "You win!" in carol.text
    fields = await club.bob.export()
    assert fields["moves"] == ["1:d", "1:out", "2:d", "0:out"]
    assert fields["ended"] == {"by": "resignation", "winner": 2}
    game = await club.game(carol)
    assert parse_record(json.dumps(fields)).last_position().layouts == game.position.layouts
    assert (await club.carol.tap(carol, "Replay")).files


async def test_it_takes_everyones_yes_to_count(club):
    card, alice, bob, carol = await seated(club, f"1: AS | {LIVELY}", LIVELY, LIVELY)
    await club.alice.make(alice, "1-f")
    bob = await club.bob.tap(await club.bob.tap(bob, "Count now"), "Count now")
    await club.wait(2)
    assert "Bob offers to stop" in carol.text
    await club.carol.tap(carol, "Play on")
    await club.wait(2)
    assert "offers" not in alice.text
    await club.alice.tap(await club.alice.tap(alice, "Count now"), "Count now")
    await club.wait(2)
    await club.bob.confirm(bob, "Agree to count")
    await club.wait(2)
    assert "Alice, Bob offer to stop" in carol.text and "wins" not in card.text
    await club.carol.confirm(carol, "Agree to count")
    await club.wait(1)
    assert "**Alice wins**, with 1 card home. All agreed to count." in card.text


@pytest.mark.slow
async def test_computers_play_at_their_speeds_until_the_time_limit(club):
    card = await called(club.alice, style="simultaneous", minutes=3)
    for speed in ("slow", "quick", "quick", "steady", "slow"):
        await club.alice.choose(card, f"Add a {speed}")
    board = club.alice.answers[-1]
    assert "Quick computer 2" in card.text and "Get ready" in board.text
    await club.wait(10)
    for _ in range(30):
        await club.wait(1)
    await club.wait(150)
    assert "Unrated" in card.text and "Time ran out" in card.text
    movers = parse_record(json.dumps(await club.alice.export())).movers
    assert movers.count(0) == 0 and 4 <= movers.count(1) < movers.count(2) <= 35
