"""Meeting on the start page, with the real bot behind the table."""

import json

import pytest
from discord import Permissions
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.chat.roster import TO_ACT
from solitaire.service.instants import DAY
from solitaire.service.players.model import Player, SignIn
from solitaire.service.players.sign_ins import begin_session
from tests.support.club import open_club
from tests.support.dailies import stock_dailies
from tests.support.start_page import StartPage
from tests.support.web import serving


@pytest.fixture
async def club(sqlite_url, workers):
    async with open_club(sqlite_url, workers) as club, serving(club.service) as club.site:
        club.pages = []
        yield club
        for one in club.pages:
            await one.ws.close()


async def sit(club, person, name, **place):
    place = {"guild_id": club.guild.id, "channel_id": club.channel.id} | place
    session = await begin_session(club.service, SignIn(Player(person.id, name), **place))
    club.pages.append(await StartPage.open(club.site.http, club.site.url, session))
    return club.pages[-1]


async def test_who_chooses_to_be_seen_can_be_challenged_and_the_channel_sees_it(club):
    alice, bob = await sit(club, club.alice, "Alice"), await sit(club, club.bob, "Bob")
    unseen = await alice.ask(type="start", kind="challenge", player=str(club.bob.id))
    assert unseen["outcome"] == "refused"
    await bob.tap("Show me here")
    await alice.tap("Bob")
    await club.run_jobs()
    assert "challenges you" in club.messages()[-1].text
    await bob.tap("Challenge from Alice", "Accept")
    assert bob.view["status"] == "running"
    await alice.is_called("Your match with Bob has begun.")
    await club.run_jobs()
    assert "to play" in club.messages()[-1].text

    carol = await sit(club, club.carol, "Carol")
    await carol.tap("Alice v Bob")
    assert carol.view["seat"] is None
    await bob.ws.close()
    await alice.shows("Bob", False)


async def test_what_happens_in_chat_shows_and_can_be_answered(club):
    alice, bob = await sit(club, club.alice, "Alice"), await sit(club, club.bob, "Bob")
    await club.carol.slash("challenge", opponent=club.alice.actor)
    await alice.is_called("Challenge from Carol")
    await alice.tap("Challenge from Carol", "Decline")
    await club.carol.slash("challenge")
    await alice.shows("Carol challenges anyone")
    await bob.tap("Carol challenges anyone", "Accept")
    await alice.shows("Carol challenges anyone", False)
    await club.run_jobs()
    assert "Carol" in club.messages()[-1].text and "Bob" in club.messages()[-1].text


async def test_a_race_is_called_joined_and_started(club):
    alice, bob = await sit(club, club.alice, "Alice"), await sit(club, club.bob, "Bob")
    await alice.tap("Call a race", "Simultaneous Solitaire")
    await bob.tap("Simultaneous Solitaire", "Join")
    await club.run_jobs()
    assert "Alice, Bob" in club.messages()[-1].text
    room = {"type": "room", "game": alice.last("room")["game"]}
    assert (await bob.ask(**room, act="computer"))["outcome"] == "refused"
    for act in ("computer", "start"):
        assert (await alice.ask(**room, act=act))["outcome"] == "ok"
    assert len((await bob.until("view"))["seats"]) == 3
    await alice.is_called("Your race has begun.")


async def test_two_who_challenge_each_other_in_chat_get_one_match(club):
    await club.alice.slash("challenge", opponent=club.bob.actor)
    assert "to play" in (await club.bob.slash("challenge", opponent=club.alice.actor)).text
    assert len(club.messages()) == 1


@pytest.mark.slow
async def test_others_see_and_join_nothing(club):
    """Someone of another server, someone who has left, and someone who can't read the channel."""
    alice = await sit(club, club.alice, "Alice")
    await alice.tap("Show me here")
    await alice.tap("Challenge anyone")
    withdraw = (await alice.shows("Challenge to Anyone"))["actions"][0]["send"]
    await alice.tap("Call a race", "Simultaneous Solitaire")
    wishes = [
        {"kind": "accept", "game": withdraw["game"]},
        {"kind": "join", "game": alice.last("room")["game"]},
        {"kind": "challenge", "player": str(club.alice.id)},
        {"kind": "challenge"},
        {"kind": "call", "variant": "simultaneous"},
    ]
    elsewhere = club.env.create_guild("Elsewhere")
    stranger = elsewhere.add_member(club.env.create_user("Stranger"))
    club.guild.remove_member(club.bob.actor)
    hidden = Overwrite(club.carol.id, OverwriteType.MEMBER, deny=Permissions.view_channel.flag)
    club.env.backend.set_overwrite(club.channel.id, hidden)
    await club.wait(TO_ACT)
    for page in (
        await sit(club, stranger, "Stranger", guild_id=elsewhere.id, channel_id=None),
        await sit(club, club.bob, "Bob"),
        await sit(club, club.carol, "Carol"),
    ):
        for wish in wishes:
            assert (await page.ask(type="start", **wish))["outcome"] == "refused", wish
        assert "Alice" not in "".join(page.raw)


async def test_those_in_one_activity_meet_with_no_server(club):
    place = {"guild_id": 0, "channel_id": None}
    alice = await sit(club, club.alice, "Alice", activity="one", **place)
    bob = await sit(club, club.bob, "Bob", activity="one", **place)
    carol = await sit(club, club.carol, "Carol", activity="another", **place)
    await alice.tap("Bob")
    await bob.tap("Challenge from Alice", "Decline")
    await bob.tap("Call a race", "Simultaneous Solitaire")
    race = bob.last("room")["game"]
    assert (await carol.ask(type="start", kind="join", game=race))["outcome"] == "refused"
    await alice.tap("Simultaneous Solitaire", "Join")
    assert (await bob.ask(type="room", game=race, act="start"))["outcome"] == "ok"
    assert (await alice.until("view"))["status"] == "countdown"
    assert "Bob" not in "".join(carol.raw) and not club.messages()


async def test_a_new_day_brings_new_dailies_and_yesterdays_stays_among_the_games(club):
    await stock_dailies(club.store, days=2)
    await club.wait(DAY - club.now % DAY - 1)
    alice = await sit(club, club.alice, "Alice")
    await alice.ask(type="start", kind="daily", variant="klondike")
    await alice.ws.send_json({"type": "lobby"})
    await alice.until("lobby")
    in_play = alice.shelves["dailies"][0]
    assert in_play["send"] == {"type": "open", "game": alice.view["game"]}
    await club.wait(1)
    while alice.shelves["dailies"][0]["detail"] != ["Not played yet."]:
        assert isinstance(await alice.until("lobby"), dict), "the socket has closed"
    assert [one["send"] for one in alice.shelves["games"]] == [in_play["send"]]


@pytest.mark.slow
async def test_the_record_has_the_players_results_and_the_servers(club):
    await club.both_move(await club.match())
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    alice = await sit(club, club.alice, "Alice")
    await alice.tap("Your record")
    calendar, *rest = alice.last("sheet")["items"]
    assert "Calendar" in calendar["alt"]
    for wanted in ("Against Bob: 1 won", "Dailies, this week", "Match ratings", "Race ratings"):
        assert wanted in json.dumps(rest)
