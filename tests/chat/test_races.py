"""Calling a race, and the same-deal race."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.chat.posting.race_cards import REDRAW
from solitaire.rules.records import parse_record
from solitaire.service.games.execute import take_up
from solitaire.service.players.model import Player
from solitaire.service.players.preferences import set_preferences
from solitaire.service.races.clock import GRACE
from solitaire.service.races.course import COUNTDOWN
from solitaire.service.races.entering import race_in, start
from tests.support.racing import called, clear, resign, started
from tests.support.tables import table

LADDER = "1: 3S 2S AS | 2: (KD) 9H | stock: 4D 5D"


async def ladders(club, *boards):
    """Each can send three spades home, one a tap."""
    for board in boards:
        await club.arrange(board, table("klondike", LADDER))


async def test_a_race_from_the_call_to_the_result_and_another(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    card = await called(alice, bob, carol)
    assert "Klondike race" in card.text and "(3 of 25):** Alice, Bob, Carol" in card.text
    first = await alice.tap(card, "Start")
    assert first.private and "Get ready" in first.text and not first.files
    assert club.pinged() == [bob.id, carol.id]
    second, third = [await one.tap(card, "My board") for one in (bob, carol)]
    first.who, second.who, third.who = alice, bob, carol
    assert "Not yet" in (await bob.slash("draw")).text

    await club.wait(COUNTDOWN)
    assert first.files == second.files == third.files != {}
    await club.wait(75)
    await clear(second)
    assert "Every card home in 1:15" in second.text
    await club.wait(REDRAW)
    assert "52` Bob · cleared in 1:15" in card.text.splitlines()[1]
    for board in (first, third):
        await board.who.tap(board, "Draw")
    first, third = await resign(first), await resign(third)
    await club.wait(1)

    assert "**Bob wins**, with every card home in 1:15" in card.text and "race.png" in card.files
    assert "🥇 Bob · cleared in 1:15 · in chat · rating 1" in card.text
    assert "You win!" in second.text and "Your place: 2 of 3" in first.text
    stats = (await bob.slash("stats")).text
    assert "Races: 1 of 1 won" in stats and "Race rating here" in stats
    assert "**Rating here" not in stats
    ratings = (await alice.slash("leaderboard", game="race")).text
    assert "**1** Bob" in ratings and "0 of 1 won" in ratings
    assert "No match has been" in (await alice.slash("leaderboard", game="match")).text
    assert parse_record(json.dumps(await bob.export())).last_position().result

    following = await carol.tap(third, "Again")
    assert not following.private and "Carol starts it" in following.text
    assert "You are in the next race" in (await bob.tap(card, "Again")).text
    await club.run_jobs()
    assert "Carol, Bob" in following.text


async def test_those_who_do_not_clear_go_by_cards_home_and_then_by_who_was_first(club):
    people = [club.alice, club.bob, club.carol, club.join("Dan"), club.join("Eve")]
    for person in people:
        await person.prefer("I send them home myself")
    card = await called(*people, minutes=3)
    alice, bob, carol, dan = await started(card, *people[:4])
    await ladders(club, alice, bob, carol, dan)
    for board in (carol, bob, bob, alice, alice, dan, dan, dan):
        await club.wait(1)
        await board.who.make(board, "1-f")
    assert "1. Dan (3) · 2. Bob (2)" in dan.text.replace("**", "") and "Carol" not in dan.text
    await club.bob.tap(bob, "Undo")
    await club.bob.tap(bob, "Redo")
    for _ in range(3):
        await dan.who.tap(dan, "Undo")
    await club.wait(171)
    assert "ends" in card.text and "Eve · not here yet" in card.text
    await club.wait(1)
    lines = card.text.splitlines()
    assert "**Bob wins**, as the first to get 2 cards home. Time ran out." in lines
    places = [line.partition(" · ")[0] for line in lines[2:6]]
    assert places == ["🥇 Bob", "🥈 Alice", "🥉 Carol", "**4** Dan"]
    assert "never opened their board: Eve" in card.text
    assert "Race" not in (await people[4].slash("stats")).text
    assert "went on without you" in (await people[4].tap(club.messages()[1], "My board")).text


async def test_nothing_gives_the_deal_away_before_the_end(club):
    card = await called(club.alice, club.bob)
    alice, bob = await started(card, club.alice, club.bob)
    assert not {"Hint", "New deal"} & {*alice.labels} and "deal " not in alice.text
    assert "no hints in a race" in (await club.alice.slash("hint")).text
    assert "no hints in a race" in (await club.alice.type_in(alice, "hint")).text
    alice = await resign(alice)
    assert alice.labels == ["Refresh"] and not alice.files
    for person in (club.alice, club.bob):
        assert "until the race is over" in (await person.slash("export")).text
        (data,) = (await person.tap(await person.slash("privacy"), "Download")).files.values()
        assert [(one["kind"], one["records"]) for one in json.loads(data)["games"]] == [
            ("race", [])
        ]
        assert b"stock" not in data and b"klondike 0" not in data
    await resign(bob)
    await club.wait(1)
    assert (await club.alice.export())["deal"] == (await club.bob.export())["deal"]
    assert "Replay" in alice.labels


async def test_what_cannot_be_done_gets_a_clear_answer(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    card = await alice.slash("race")
    assert "Nobody else has joined" in (await alice.tap(card, "Start")).text
    assert "in this race already" in (await alice.tap(card, "Join")).text
    assert "not in this race" in (await bob.tap(card, "Leave")).text
    second = await bob.slash("race")
    assert second.private and "has a race already" in second.text and str(card.id) in second.text
    assert "game of its own" in (await bob.slash("race", style="simultaneous", game="harp")).text
    await bob.tap(card, "Join")
    assert "Only Alice" in (await bob.tap(card, "Start")).text
    assert "Only Alice" in (await bob.choose(card, "Add a slow")).text
    await alice.tap(card, "Leave")
    assert "Bob starts it" in card.text
    await alice.tap(card, "Join")
    await bob.tap(card, "Start")
    assert "begun without you" in (await carol.tap(card, "My board")).text


async def test_a_race_expires_or_is_called_off_and_frees_its_channel(club):
    card = await called(club.alice, club.bob)
    await club.wait(15 * 60 - 1)
    assert "Start" in card.labels
    await club.wait(1)
    assert "Nobody started it" in card.text and not card.labels
    card = await called(club.alice)
    await club.alice.choose(card, "Add a quick")
    await club.alice.tap(card, "Leave")
    assert "called off" in card.text and not card.labels
    assert "Join" in (await called(club.bob)).labels


async def test_a_deleted_card_comes_back_when_somebody_misses_it(club):
    card = await called(club.alice)
    club.env.backend.delete_message(card.channel_id, card.id)
    await club.bob.slash("race")
    await club.wait(REDRAW)
    (card,) = club.messages()
    assert "Alice, Bob" in (await club.bob.tap(card, "Join")).text


async def test_one_person_can_race_the_computer_and_need_not_wait_for_it(club):
    card = await called(club.alice, game="milligan-harp")
    await club.alice.choose(card, "Add a steady")
    await club.alice.choose(card, "Remove the computers")
    await club.alice.choose(card, "Add a quick")
    assert "Alice, Quick computer" in card.text and "unrated" in card.text
    (board,) = await started(card, club.alice)
    assert "cleared" not in card.text and "resigned" not in card.text
    await resign(board)
    await club.wait(1)
    assert "Unrated" in card.text and "Quick computer" in card.text and "race.png" in card.files
    computers_line = next(line for line in card.text.splitlines() if "🥇 Quick computer" in line)
    assert "out of moves" in computers_line and "resigned" not in computers_line
    assert "Race rating" not in (await club.alice.slash("stats")).text
    following = await club.alice.tap(card, "Again")
    assert "Alice, Quick computer" in following.text
    await club.alice.erase()
    assert not card.exists and not following.exists


async def test_the_standings_rest_between_two_redraws_whoever_finishes(club):
    card = await called(club.alice, club.bob, club.carol)
    alice, *_ = await started(card, club.alice, club.bob, club.carol)
    await resign(alice)
    await club.wait(1)
    assert "resigned" not in card.text
    await club.wait(REDRAW)
    assert "Alice · resigned" in card.text


async def test_nobody_waits_long_for_one_who_never_comes(club):
    card = await called(club.alice, club.bob)
    (board,) = await started(card, club.alice)
    await resign(board)
    await club.wait(GRACE - 1)
    assert "ends" in card.text
    await club.wait(1)
    assert "No result" in card.text and "never opened their board: Bob" in card.text
    assert "Race" not in (await club.alice.slash("stats")).text


async def test_a_restart_gives_back_the_lost_time(club):
    card = await called(club.alice, club.bob, minutes=3)
    await club.restart(down=3600)
    await club.alice.tap(card, "Start")
    await club.restart(down=3600)
    alice, bob = [await one.tap(card, "My board") for one in (club.alice, club.bob)]
    assert "Get ready" in alice.text
    await club.wait(COUNTDOWN)
    await club.alice.tap(alice, "Draw")
    await club.wait(100)
    await club.restart(down=3600)
    assert f"<t:{club.now + 80}:R>" in card.text
    assert "Draw (22)" in (await club.alice.tap(alice, "Draw")).labels
    await club.wait(20)
    bob.who = club.bob
    await clear(bob)
    await club.wait(59)
    assert "wins" not in card.text
    await club.wait(1)
    assert "every card home in 2:00" in card.text


async def test_a_clock_that_is_set_back_does_not_stretch_a_race(club):
    card = await called(club.alice, club.bob, minutes=3)
    alice, _ = await started(card, club.alice, club.bob)
    await club.wait(100)
    await club.alice.tap(alice, "Draw")
    await club.set_clock_back(7200)
    await club.wait(80)
    assert "Time ran out" in card.text


@pytest.mark.parametrize("style", ["same-deal", "simultaneous"])
@pytest.mark.parametrize("when", ["open", "countdown", "running", "over"])
@pytest.mark.slow
async def test_deleting_ones_data_resigns_and_leaves_no_trace(club, tmp_path, style, when):
    alice, bob, carol = club.alice, club.bob, club.carol
    card = await called(alice, bob, carol, style=style, minutes=3)
    steps = {
        "countdown": lambda: alice.tap(card, "Start"),
        "running": lambda: club.wait(COUNTDOWN),
        "over": lambda: club.wait(180),
    }
    if when == "open":
        await alice.erase()
        steps["countdown"] = lambda: bob.tap(card, "Start")
    for name, step in steps.items():
        await step()
        if name == "countdown":
            await carol.tap(card, "My board")
            await bob.tap(card, "My board")
        if name == when:
            await alice.erase()
            await club.run_jobs()
    assert "Alice" not in card.text and "Again" in card.labels
    if when in ("countdown", "running"):
        (line,) = (one for one in card.text.splitlines() if "Deleted player" in one and "·" in one)
        assert "resigned" in line
    with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as database:
        dump = "\n".join(database.iterdump())
    assert "Bob" in dump and "Alice" not in dump and str(alice.id) not in dump


async def test_a_full_race_starts_by_itself_and_its_names_stay_text(club):
    people = [club.join("<@1>_" * 6 + f"{number:02}") for number in range(25)]
    card = await called(*people, game="double", minutes=3)
    games = (await race_in(club.service, club.channel.id)).games
    assert "My board" in card.labels and "<@1>" not in card.text
    await club.wait(COUNTDOWN)
    for person in people[:-1]:
        await take_up(club.service, Player(person.id), games[person.id])
    await club.wait(REDRAW)
    assert len(card.text.splitlines()) == 27
    before = len(club.env.http_requests)
    await club.wait(REDRAW)
    assert len(club.env.http_requests) == before  # the standings have not changed
    await club.wait(180)
    assert card.text.count("in chat") == 25


async def test_again_points_to_a_different_race_and_does_not_enter_it(club):
    card = await called(club.alice, club.bob)
    for board in await started(card, club.alice, club.bob):
        await resign(board)
    await club.wait(1)
    other = await called(club.carol, style="simultaneous")
    answer = await club.alice.tap(card, "Again")
    assert answer.private and "a different race" in answer.text and str(other.id) in answer.text
    await club.run_jobs()
    assert "Alice" not in other.text


@pytest.mark.parametrize("has_restarted", [False, True])
async def test_a_start_at_the_table_pings_the_others_once(club, has_restarted):
    await set_preferences(club.service, club.carol.id, pings=False)
    card = await called(club.alice, club.bob, club.carol)
    if has_restarted:
        await club.restart()
    race = await race_in(club.service, club.channel.id)
    await start(club.service, club.alice.id, race.id, "table")
    await club.run_jobs()
    assert club.pinged() == [club.bob.id] and "It starts" in card.text
    assert "Get ready" in (await club.bob.tap(club.messages()[-1], "My board")).text
    await club.wait(COUNTDOWN)
    assert club.pinged() == [club.bob.id]
