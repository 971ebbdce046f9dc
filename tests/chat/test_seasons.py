"""A month's end, titles, and a server's two roles."""

from datetime import date

import discord
import pytest

from bot.chat.install import PERMISSIONS
from solitaire.service import limits
from solitaire.service.dailies.calendar import DAY, HOUR, starts_at
from solitaire.service.players.model import Player, Request
from solitaire.service.races import entering
from solitaire.service.races.model import Terms
from solitaire.service.seasons.model import Prize
from solitaire.service.seasons.titles import PAGE, award
from tests.chat.test_daily import cards
from tests.support.dailies import stock_dailies, win
from tests.support.history import all_rows

LAST_DAY, FIRST = date(2027, 3, 31), date(2027, 4, 1)


@pytest.fixture
async def club(club):
    club.admin = club.join("Admin", admin=True)
    club.role = club.guild.create_role("Players")
    await club.env.settle()
    return club


async def grant_manage_roles(club):
    backend, granted = club.env.backend, PERMISSIONS | discord.Permissions(manage_roles=True)
    for role_id in backend.get_guild(club.guild.id).members[backend.bot_user.id].role_ids:
        backend.edit_role(club.guild.id, role_id, {"permissions": granted.value})
    await club.env.settle()


def holders(club):
    members = club.env.backend.get_guild(club.guild.id).members
    return [one for one, member in members.items() if club.role.id in member.role_ids]


async def give(club, number, *people):
    async with club.store.write() as tables:
        winners = [Player(one.id, one.actor.user.global_name or "") for one in people]
        await award(tables, club.guild.id, Prize("cup", number), winners, club.now)
    await club.run_jobs()


async def test_a_month_ends_with_a_champion_whom_a_late_win_or_a_voided_one_changes(club):
    alice, bob, admin = club.alice, club.bob, club.admin
    await stock_dailies(club.store, days=2, first=LAST_DAY)
    await club.wait(starts_at(LAST_DAY) + 23 * HOUR - club.now)
    await admin.slash("setup")
    assert "I need **Manage Roles**" in (await admin.slash("setup", champion_role=club.role)).text
    board = await alice.slash("daily", game="klondike")
    await alice.type_in(board, "d,u")
    await win(alice, board)
    late = await bob.slash("daily", game="klondike")
    assert "March 2027**\n🥇 Alice" in (await bob.slash("leaderboard", period="month")).text
    assert "Nobody has a title" in (await bob.slash("champions")).text

    await club.wait(starts_at(FIRST) - club.now)
    card = cards(club)[-1]
    assert "**Alice** is the champion of March 2027" in card.text and holders(club) == []
    await grant_manage_roles(club)
    await club.wait(600)
    assert holders(club) == [alice.id]

    await win(bob, late)
    await club.restart()
    assert "**Bob** is the champion" in card.text and holders(club) == [bob.id]
    assert "👑 **Bob**\n-# March 2027 · 1 daily won" in (await bob.slash("champions")).text
    assert "1 title here**: March 2027" in (await bob.slash("stats")).text
    assert "title" not in (await alice.slash("stats")).text
    assert "🥇 Bob" in (await bob.slash("leaderboard", period="last-month")).text
    assert "Bob" not in (await bob.slash("leaderboard", period="month")).text

    question = await admin.choose(await admin.slash("void-result", player=bob), "Klondike")
    await admin.tap(question, "Void it")
    await club.run_jobs()
    assert "**Alice** is the champion" in card.text and holders(club) == [alice.id]
    await alice.erase()
    await club.run_jobs()
    assert "Alice" not in card.text and holders(club) == []
    assert str(alice.id) not in str(await all_rows(club.store))


async def test_who_has_left_or_had_only_assisted_wins_is_no_champion(club):
    await stock_dailies(club.store, days=1)
    await win(club.alice, game="klondike")
    board = await club.bob.slash("daily", game="klondike")
    await club.bob.type_in(board, "h")
    await win(club.bob, board)
    club.env.backend.remove_member(club.guild.id, club.alice.id)
    await club.wait(31 * DAY)
    rows = await all_rows(club.store)
    assert rows["titles"] == rows["months"] == []


async def test_a_tournaments_title_moves_the_role_until_it_is_taken_back(club):
    await grant_manage_roles(club)
    for number in range(PAGE):
        await give(club, number, club.alice)
    settings = await club.admin.slash("setup", champion_role=club.role)
    await club.wait(1)
    assert "⚠️" not in settings.text and holders(club) == [club.alice.id]
    await give(club, 99, club.bob, club.carol)
    assert holders(club) == [club.bob.id, club.carol.id]
    listed = await club.bob.slash("champions")
    assert "🏆 **Bob** and **Carol**\n-# Cup of 2027-03-01" in listed.text
    assert (await club.bob.tap(listed, "Older")).text.count("Alice") == 2
    await give(club, 99)
    assert holders(club) == [club.alice.id]
    await club.admin.tap(settings, "No champion role")
    await club.run_jobs()
    assert holders(club) == []


@pytest.mark.parametrize("option", ["champion_role", "ping_role"])
async def test_setup_is_no_way_to_a_role_with_rights(club, option):
    for rights, why in (("ban_members", "moderator's"), ("embed_links", "grants permissions")):
        role = club.guild.create_role(rights, permissions=discord.Permissions(**{rights: True}))
        await club.env.settle()
        assert why in (await club.admin.slash("setup", **{option: role})).text
    assert (await all_rows(club.store))["servers"] == []


def role_pings(club):
    bodies = (one.json for one in club.env.http_requests if isinstance(one.json, dict))
    return sum(bool((body.get("allowed_mentions") or {}).get("roles")) for body in bodies)


async def test_open_challenges_and_races_ping_a_role_that_players_take_and_drop(club):
    alice, bob = club.alice, club.bob
    assert "notify nobody" in (await club.admin.slash("setup", ping_role=club.role)).text
    await alice.slash("challenge", opponent=bob)
    await alice.slash("challenge", level="easy")
    await club.run_jobs()
    assert role_pings(club) == 0
    await alice.slash("challenge")
    await club.run_jobs()
    ping = club.messages()[-1]
    assert ping.text == f"<@&{club.role.id}> **Alice** is looking for a match."

    assert "Manage Roles" in (await bob.tap(ping, "Ping me too")).text
    await grant_manage_roles(club)
    for label, expected in (("Ping me too", [bob.id]), ("Stop pinging me", [])):
        for _ in range(2):
            assert (await bob.tap(ping, label)).private and holders(club) == expected
    club.env.backend.edit_role(club.guild.id, club.role.id, {"permissions": 8})
    await club.env.settle()
    assert "moderator's" in (await bob.tap(ping, "Ping me too")).text and holders(club) == []

    await club.restart(down=limits.ROLE_PING_PAUSE - 1)
    await bob.tap(await bob.slash("race", style="simultaneous"), "Leave")
    await bob.slash("challenge")
    await club.wait(1)
    assert role_pings(club) == 1
    at_the_table = Request(77, Player(bob.id, "Bob"), club.guild.id, club.channel.id)
    await entering.call(club.service, at_the_table, Terms("simultaneous"))
    await club.run_jobs()
    card, ping = club.messages()[-2:]
    assert "Join" in card.labels and "**Bob** has called a race" in ping.text
    assert role_pings(club) == 2
