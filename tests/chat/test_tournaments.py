"""Tournaments in chat alone, as their players and organisers meet them."""

import csv

import discord
import pytest

from bot.chat.install import PERMISSIONS
from solitaire.service.instants import DAY, HOUR
from solitaire.service.races.arranged import COUNTDOWN
from solitaire.service.tournaments import keeping
from solitaire.service.tournaments.model import BREAK
from tests.support.racing import resign


async def called(caller, *others, **options):
    await caller.slash("tournament", **options)
    card = next(one for one in caller.answers if not one.private)
    for person in others:
        await person.tap(card, "Join")
    return card


async def stored(club, card):
    return await keeping.get(club.service, int(card.button("Organise")["custom_id"].split(":")[1]))


async def start(club, card):
    """The call to the first round."""
    await club.alice.tap(card, "Start")
    await club.run_jobs()
    return club.messages()[-1]


async def board_of(person, message):
    board = await person.tap(message, "My board")
    board.who = person
    return board


@pytest.mark.slow
async def test_a_swiss_of_five_from_the_call_to_the_podium(club):
    people = [club.alice, club.bob, club.carol, club.join("=1+1"), club.join("Eve")]
    by_id = {one.id: one for one in people}
    for person in people:
        await person.prefer("I end my turn myself")
    card = await called(club.alice, club.bob, format="swiss")
    assert "at least 3" in (await club.alice.tap(card, "Start")).text
    for person in people[2:]:
        await person.tap(card, "Join")
    assert "Only Alice" in (await club.bob.tap(card, "Start")).text
    call = await start(club, card)

    for number in (1, 2, 3):
        assert f"Round {number} of 3" in call.text and len(club.messages()) == 1 + number
        assert sorted(club.pinged()) == sorted([*by_id] * number)
        tournament = await stored(club, card)
        for fixture in tournament.under_way:
            pair = sorted(tournament.players_of(fixture))
            boards = [await board_of(by_id[one.id], call) for one in pair]
            first, second = sorted(boards, key=lambda board: "Draw" not in str(board.labels))
            assert first.private and "Draw" not in str(second.labels)
            await first.who.tap(first, "Draw")
            await club.wait(3)
            await second.who.tap(second, "Draw")  # it has come by itself
            result = await resign(boards[1])
            assert "Rematch" not in result.labels
        await club.wait(5)
        if number < 3:
            assert "next round" in (await boards[1].who.tap(result, "Standings")).text
            await club.wait(BREAK)
            call = club.messages()[-1]

    (podium,) = (one for one in club.messages() if "Again" in one.labels)
    assert podium.id == club.messages()[-1].id and not card.exists
    assert "**Alice is the champion!**" in podium.text and "podium.png" in podium.files
    tools = await club.alice.tap(podium, "Organise")
    (data,) = (await club.alice.tap(tools, "Download CSV")).files.values()
    rows = [*csv.reader(data.decode("utf-8-sig").splitlines())]
    assert rows[1][:3] == ["1", "Alice", "3.0"] and "'=1+1" in [row[1] for row in rows]

    await club.alice.choose(tools, "Alice")
    await club.alice.choose(tools, "Round 1")
    await club.alice.tap(tools, "Void it")
    await club.run_jobs()
    assert "Alice · 2 points" in podium.text and "changed 1 result" in podium.text

    again = await club.bob.tap(podium, "Again")
    assert "next tournament" in (await club.carol.tap(podium, "Again")).text
    await club.wait(5)
    assert "Bob, Carol" in again.text


@pytest.mark.slow
async def test_a_cup_with_a_computer_goes_on_without_the_absent_and_can_be_paused(club):
    alice, admin = club.alice, club.join("Admin", admin=True)
    card = await called(alice, club.bob, rounds=3)
    await alice.choose(card, "Add a slow")
    board = await board_of(alice, await start(club, card))
    tools = await admin.tap(card, "Organise")
    await admin.tap(tools, "Pause")
    await club.wait(COUNTDOWN)
    assert "Again" not in (await resign(board)).labels
    await club.wait(120)
    await club.wait(HOUR)
    assert "paused" in card.text and "Bob · 0 points · absent" in card.text
    assert len(club.messages()) == 2  # its race has no card

    await admin.tap(tools, "Go on")
    await club.wait(BREAK)
    assert sorted(club.pinged()) == sorted([alice.id, alice.id, club.bob.id])
    assert "until you join again" in (await club.bob.tap(card, "My board")).text
    await alice.erase()
    await club.wait(5)
    assert not any(word in one.text for one in club.messages() for word in ("Alice", str(alice.id)))
    await club.wait(BREAK)
    await club.wait(5)
    assert any("Too few players" in one.text and "Again" in one.labels for one in club.messages())


@pytest.mark.slow
async def test_a_league_keeps_its_appointment_tells_of_turns_and_ends_with_its_channel(club):
    alice, backend = club.alice, club.env.backend
    role_id = backend.get_guild(club.guild.id).members[backend.bot_user.id].role_ids[0]
    rights = PERMISSIONS | discord.Permissions(create_events=True, manage_events=True)
    backend.edit_role(club.guild.id, role_id, {"permissions": rights.value})
    await club.join("Admin", admin=True).slash("setup", timezone="Europe/Berlin", hour=3)
    room = club.guild.create_text_channel("league")
    for person in (alice, club.bob, club.carol):
        await person.prefer("I end my turn myself")
    assert "has passed" in (await alice.slash("tournament", starts="yesterday 8pm")).text
    card = await called(alice, club.bob, club.carol, where=room, days=2, starts="friday 20:00")
    assert "Friday" in card.text and "20:00 (Europe/Berlin)" in card.text
    await club.wait(5)
    (event,) = backend.get_guild(club.guild.id).scheduled_events.values()
    assert event.name == "League"

    await club.wait((await stored(club, card)).wake_at - club.now)
    call, tournament = club.messages(room)[-1], await stored(club, card)
    assert "Round 1 of 2" in call.text
    game = await club.game(tournament.under_way[0].id)
    by_id = {one.id: one for one in (alice, club.bob, club.carol)}
    first, second = by_id[game.on_turn.id], by_id[game.players[1 - game.position.turn].id]
    await first.tap(await board_of(first, call), "Draw")
    before = len(club.pinged())
    await club.wait(600)
    assert club.pinged()[before:] == [second.id] and len(club.messages(room)) == 2

    await club.restart(down=DAY)
    assert (await stored(club, card)).wake_at == tournament.wake_at + DAY
    backend.delete_channel(room.id)
    for _ in range(4):
        await club.wait(DAY / 2)
    ended = await keeping.get(club.service, tournament.id)
    assert (ended.status, ended.particulars.ending) == ("over", "channel lost")


async def test_an_open_tournaments_card_comes_back_when_it_is_deleted(club):
    card = await called(club.alice)
    club.env.backend.delete_message(card.channel_id, card.id)
    await club.env.settle()
    await club.wait(60)
    assert "Join" in club.messages()[-1].labels


async def test_a_server_with_no_daily_card_is_told_when_a_time_was_taken_for_utc(club):
    assert "I read that time as UTC" in (await club.alice.slash("tournament", starts="8pm")).text
    assert "1 March 2027, 20:00 (UTC)" in club.messages()[-1].text
    for starts, shown in (("8pm EST", "2 March 2027, 01:00"), ("in 1 hour", "1 March 2027, 13:00")):
        assert shown in (await club.alice.slash("tournament", starts=starts)).text


async def test_a_league_counts_its_rounds_as_they_stand_and_ends_on_a_podium(club):
    by_id = {one.id: one for one in (club.alice, club.bob, club.carol)}
    for person in by_id.values():
        await person.prefer("I end my turn myself")
    card = await called(*by_id.values(), days=1)
    call = await start(club, card)
    assert f"The round ends <t:{club.now + DAY}:R>" in call.text
    game = await club.game((await stored(club, card)).under_way[0].id)
    tied = [by_id[game.players[seat].id] for seat in (game.position.turn, 1 - game.position.turn)]
    await club.wait(HOUR)
    for person in tied:
        await person.tap(await board_of(person, call), "Draw")
    await club.wait(DAY - HOUR)
    assert "Round 2 of 2" in card.text and card.text.count("· ½ point") == 2

    await club.wait(BREAK)
    call, tournament = club.messages()[-1], await stored(club, card)
    (fixture,) = tournament.under_way
    (loser,) = (by_id[one.id] for one in tournament.players_of(fixture) if by_id[one.id] in tied)
    await resign(await board_of(loser, call))
    await club.wait(5)
    (winner,) = (one.actor.user.global_name for one in by_id.values() if one not in tied)
    assert f"🥇 {winner} · 2 points" in club.messages()[-1].text
    assert f"🏆 **{winner}**\n-# League of" in (await loser.slash("champions")).text
