"""A sign-in at the table outlives its player's place in the server. The real bot is asked."""

import pytest

from bot.chat.roster import TO_ACT
from solitaire.service.dailies.calendar import day_of
from solitaire.service.players.model import Player
from solitaire.service.results.model import periods
from solitaire.service.servers import membership
from tests.support.club import open_club
from tests.support.dailies import stock_dailies
from tests.support.web import Socket, serving


@pytest.fixture
async def club(sqlite_url, workers):
    async with open_club(sqlite_url, workers) as club, serving(club.service) as club.site:
        club.sockets = []
        yield club
        for one in club.sockets:
            await one.ws.close()


async def sit(club, person):
    session = await club.site.session(Player(person.id, "Someone"), guild_id=club.guild.id)
    club.sockets.append(await Socket.connect(club.site.http, club.site.url, session))
    return club.sockets[-1]


async def leave(club, person):
    club.guild.remove_member(person.actor)
    await club.wait(TO_ACT)


async def finished_match(club):
    board = await club.both_move(await club.match())
    game = str(board.game_id)
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    await club.run_jobs()
    return game


def is_turned_away(done):
    return done["outcome"] == "refused" and "that you are not in" in done["text"][0]


async def test_who_has_left_gets_no_rematch_posted_until_they_are_back(club):
    game, alice = await finished_match(club), await sit(club, club.alice)
    await leave(club, club.alice)
    before = len(club.messages())
    assert is_turned_away(await alice.ask(type="start", kind="rematch", game=game))
    await club.run_jobs()
    assert len(club.messages()) == before

    back = club.join("Alice", user=club.alice.actor.user)
    await club.env.settle()
    await back.slash("privacy")
    assert (await alice.ask(type="start", kind="rematch", game=game))["outcome"] == "ok"
    await club.run_jobs()
    assert len(club.messages()) == before + 1


async def test_who_has_left_can_decline_a_challenge_but_not_accept_it(club):
    board, bob = await club.alice.slash("challenge", opponent=club.bob), await sit(club, club.bob)
    await leave(club, club.bob)
    await bob.ask(type="open", game=str(board.game_id))
    assert is_turned_away(await bob.command("accept"))
    assert is_turned_away(await bob.ask(type="start", kind="accept", game=str(board.game_id)))
    assert (await bob.command("decline"))["outcome"] == "ok"


async def test_who_has_left_may_finish_their_match(club):
    board = await club.match()
    mover, _ = await club.on_turn(board)
    table = await sit(club, mover)
    await leave(club, mover)
    await table.ask(type="open", game=str(board.game_id))
    assert (await table.play("d"))["outcome"] == "ok"


async def test_who_has_left_can_neither_start_a_race_there_nor_block_the_next(club):
    card = await club.alice.slash("race", style="simultaneous")
    await club.bob.tap(card, "Join")
    async with club.store.read() as tables:
        race = str(await tables.races.live_in(club.channel.id))
    alice = await sit(club, club.alice)
    await leave(club, club.alice)
    assert is_turned_away(await alice.ask(type="room", act="start", game=race))
    await club.wait(16 * 60)
    assert is_turned_away(await alice.ask(type="start", kind="again", game=race))
    assert "Join" in (await club.carol.slash("race", style="simultaneous")).labels


@pytest.mark.slow
async def test_a_daily_does_not_bring_who_has_left_back_into_the_ratings(club):
    await stock_dailies(club.store, 4, day_of(club.now))
    await finished_match(club)
    both = club.alice, club.bob
    seated = [await sit(club, one) for one in both]
    await leave(club, club.alice)
    await club.bob.slash("leaderboard", game="match")
    for one in seated:
        assert (await one.ask(type="start", kind="daily", variant="klondike"))["outcome"] == "ok"
    async with club.store.read() as tables:
        rated = await tables.ratings.best(club.guild.id, "match", 10)
        today = periods(day_of(club.now))["today"]
        entered = [await tables.results.entered_in("klondike", today, one.id) for one in both]
    assert [one.player_id for one in rated] == [club.bob.id] and entered == [[], [club.guild.id]]


async def test_only_those_in_the_server_watch_its_matches(club, monkeypatch):
    monkeypatch.setattr(membership, "LOOK_AGAIN", 0.05)
    game, carol = str((await club.match()).game_id), await sit(club, club.carol)
    assert (await carol.ask(type="open", game=game))["outcome"] == "ok"
    await leave(club, club.carol)
    assert await carol.until("nothing") == 1013  # the page opens the game again
    assert is_turned_away(await (await sit(club, club.carol)).ask(type="open", game=game))
