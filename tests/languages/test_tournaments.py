"""Tournaments and seasons in the made-up language, in chat and on the table's start page."""

from datetime import date
from types import SimpleNamespace

import pytest

from bot.web.lobby.tournaments import tournaments
from render.text.language import speaking
from solitaire.service.dailies.calendar import starts_at
from solitaire.service.instants import DAY, HOUR
from solitaire.service.players.model import Player, SignIn
from solitaire.service.players.preferences import set_preferences
from solitaire.service.races.arranged import COUNTDOWN
from solitaire.service.servers.settings import choose
from solitaire.service.tournaments.model import BREAK
from tests.languages import test_chat, test_table
from tests.languages.made_up import CODE, strings_in, with_english
from tests.languages.tour import button, tap
from tests.support.club import open_club
from tests.support.dailies import nearly_win, stock_dailies, typed

pytestmark = pytest.mark.slow


@pytest.fixture
async def club(sqlite_url, threads, drawn):
    """On the way out, no English may have been sent or drawn."""
    async with open_club(sqlite_url, threads) as club:
        club.admin, club.shelves = club.join("Admin", admin=True), []
        await choose(club.service, club.guild.id, language=CODE)
        for person in (club.alice, club.bob, club.carol, club.admin):
            await set_preferences(club.service, person.id, language=CODE, end_turn="never")
        before = len(club.env.http_requests)
        yield club
        texts = [*strings_in([one.json for one in club.env.http_requests[before:]], test_chat.READ)]
        assert texts and not with_english([*texts, *drawn])
        assert not with_english(strings_in(club.shelves, test_table.READ))


async def use(person, message, *deeds):
    return await tap(person, message, *(f"tournament-{deed}" for deed in deeds))


async def pick(person, message, value):
    return await person.use(message, *message.menu_with(lambda option: option["value"] == value))


async def all_look(club, card):
    """At the card, at their own boards or standings, and at the start page."""
    await club.wait(5)
    for person in (club.alice, club.bob, club.carol):
        if card:
            await use(person, card, "board")
        sign_in = SignIn(Player(person.id), club.guild.id, None, club.channel.id)
        changes = SimpleNamespace(also=lambda _topics: None)
        look = SimpleNamespace(
            service=club.service, sign_in=sign_in, player_id=person.id, changes=changes
        )
        with speaking(CODE):
            club.shelves += await tournaments(look)


async def test_a_weekly_league_and_its_organisers_pages(club):
    alice = club.alice
    for wrong in ({"weekly": True}, {"format": "cup", "days": 1}, {"starts": "soon"}):
        await alice.slash("tournament", **wrong)
    await alice.slash("tournament", days=1, starts="20:00", weekly=True)
    card = club.messages()[-1]
    for person in (club.bob, club.carol, club.carol):
        await use(person, card, "start")
        await use(person, card, "join")
    await all_look(club, None)
    await use(alice, card, "tools", "ending", "back", "once")
    await club.wait(8 * HOUR)
    await all_look(club, card)
    tools = await use(alice, card, "tools", "pause", "ending", "back")
    await club.wait(DAY)
    await all_look(club, card)

    for number in "012":
        await pick(alice, await pick(alice, tools, number), "0")
        if tools.options:  # a bye has no other result
            await pick(alice, await pick(alice, tools, "tie"), "0")
        await use(alice, tools, "player", "removing", "remove", "readmit", "back")
    (file,) = (await use(alice, tools, "csv")).files.values()
    assert not with_english([file.decode()])
    await use(alice, tools, "ending", "end")
    await all_look(club, None)
    assert button(club.messages()[-1], "tournament-again")
    for command in ("champions", "stats"):
        await alice.slash(command)


async def test_a_cup_with_a_computer(club):
    alice, bob = club.alice, club.bob
    card = await alice.slash("tournament", game="simultaneous", rounds=2)
    await pick(alice, card, "slow")
    await use(bob, card, "join")
    await use(alice, card, "start")
    await all_look(club, card)
    await club.wait(COUNTDOWN)
    await tap(alice, await use(alice, card, "board"), "draw")
    await use(bob, card, "leave")
    await club.wait(HOUR)
    await all_look(club, card)
    await pick(alice, await pick(alice, await use(alice, card, "tools"), "0"), "0")
    await club.wait(BREAK)
    await use(alice, card, "tools", "ending", "end")
    await club.wait(COUNTDOWN)
    await all_look(club, None)
    podium = club.messages()[-1]
    for person in (alice, bob):
        await use(person, podium, "again")
    await club.wait(2 * HOUR)


async def test_a_months_end(club):
    last_day, alice = date(2027, 3, 31), club.alice
    await stock_dailies(club.store, days=2, first=last_day)
    await club.wait(starts_at(last_day) - club.now)
    await club.admin.slash("setup", games="klondike")
    await alice.slash("champions")
    board = await alice.slash("daily", game="klondike")
    await alice.slash("move", moves=typed(await nearly_win(club.service, board.game_id)))
    await club.wait(DAY)
    await alice.slash("leaderboard", period="last-month")
    await alice.slash("stats")
    assert "Alice" in (await alice.slash("champions")).text
