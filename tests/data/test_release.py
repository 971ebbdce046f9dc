"""Today's bot on what release a9baa7d left behind. The files in release/ never change.

Olga won a game by hints under 5b04921. Then a9baa7d was played into three rated matches, five
rated races, a deletion and a `/remove-results`, and left with a match, a daily and both styles of
race under way. `seen.json` has its answers to `/stats`, and the controls on its live messages.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from data.store import open_store
from solitaire.rules.moves import DRAW
from solitaire.rules.snapshot import pack
from solitaire.service.context import Service
from solitaire.service.games.commands import Count, Play, Resign
from solitaire.service.games.execute import execute
from solitaire.service.players.model import Player
from solitaire.service.races import course
from solitaire.service.races.model import card_of
from solitaire.service.races.views import race_view
from solitaire.service.results import standings
from solitaire.service.results.model import ALL_DAILIES
from solitaire.service.results.voiding import void_result
from solitaire.solver.search.solving import solve
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.loopback.world import Message
from tests.support.dailies import MONDAY, proven
from tests.support.history import load_unmigrated

FOLDER = Path(__file__).with_name("release")
SEEN = json.loads((FOLDER / "seen.json").read_text("utf-8"))
GUILD, IDS, MESSAGES = SEEN["guild"], SEEN["ids"], SEEN["messages"]
PLAYERS = {name: Player(player_id, name) for name, player_id in SEEN["users"].items()}
COMPONENTS_V2, EPHEMERAL = 1 << 15, 1 << 6


@pytest.fixture
async def url(database_url, tmp_path):
    """Of the database as that release left it, not yet migrated."""
    if database_url.startswith("sqlite"):
        shutil.copy(FOLDER / "backup.db", tmp_path / "solitaire.sqlite3")
    else:
        await load_unmigrated(database_url, FOLDER / "backup.db")
    return database_url


@pytest.fixture
async def service(url, workers):
    async with open_store(url) as store:
        yield Service(store, workers, lambda: SEEN["now"])


async def changes_in(service, name):
    return [one.rating for one in (await race_view(service, IDS[name])).placings]


async def test_race_ratings_are_worked_out_again(service):
    winner, *others = await changes_in(service, "race of eight")
    assert (winner, others) == ((1000, 1086, True), [(1000, 993, True)] * 7)
    assert await changes_in(service, "idle race 2") == [None, None]
    duel = [(1000, 1086, True), (1000, 954, True)]
    assert await changes_in(service, "race with a deleted player") == duel
    assert await changes_in(service, "race before a removal") == duel
    now = {n: await standings.race_rating(service, GUILD, one.id) for n, one in PLAYERS.items()}
    assert {name: (one.skill.rating, one.won, one.played) for name, one in now.items() if one} == {
        **dict.fromkeys(["Alice", "Kim"], (1086, 1, 1)),
        **dict.fromkeys(["Bob", "Carol", "Dan", "Eve", "Finn", "Gus", "Hana"], (993, 0, 1)),
        "Ned": (954, 0, 1),
    }


async def test_match_ratings_are_intact_and_an_old_result_can_be_voided(service):
    for name in ("Alice", "Bob"):
        own = (await standings.stats(service, GUILD, PLAYERS[name].id)).rating
        told = f"**Rating here**: {own.skill.rating} · {own.won} won, {own.lost} lost"
        assert told in SEEN["stats"][name] and own.provisional
    last = (await service.game(IDS["given up"])).details.outcome.ratings[0]
    assert await void_result(service, GUILD, "match", IDS["given up"])
    stats = await standings.stats(service, GUILD, PLAYERS["Alice"].id)
    assert (stats.rating.skill.rating, stats.rivalries[0].won) == (last.before, 2)
    assert [(one.key, one.won, one.best_home) for one in stats.tallies] == [
        ("match", 2, 12),
        ("race", 1, 52),
    ]


async def test_every_game_under_way_is_played_to_its_end(service):
    async def do(board, command, name=None):
        seen = MESSAGES[board]
        return await execute(service, PLAYERS[name or seen["user"]], seen["game"], command)

    for seen in MESSAGES.values():
        assert (
            not seen["game"]
            or pack((await service.game(seen["game"])).position) == seen["position"]
        )

    await do("match", Play((DRAW,)))
    view = await do("match", Resign(), "Bob")
    assert view.outcome.winner == 0

    _, proof = proven("klondike")
    assert proof[0] == DRAW  # which Carol has made
    view = await do("daily", Play(tuple(proof[1:])))
    table = await standings.daily_table(service, GUILD, ALL_DAILIES, "today", MONDAY)
    assert view.outcome.end == "cleared" and {row.name for row in table.rows} == {"Bob", "Carol"}

    await do("same-deal board of Eve", Resign())
    position = (await service.game(MESSAGES["same-deal board of Dan"]["game"])).position
    await do("same-deal board of Dan", Play(tuple(solve(position, nodes=20_000).moves)))
    for command in (Play((DRAW,)), Count()):
        for name in ("Finn", "Gus"):
            await do(f"simultaneous board of {name}", command)
    for style, places in (("same-deal", [1, 2]), ("simultaneous", [1, 1])):
        await course.wake(service, IDS[style])
        race = await race_view(service, IDS[style])
        assert (race.status, [one.place for one in race.placings]) == ("over", places)


@pytest.mark.slow
async def test_the_buttons_on_its_messages_work(url, tmp_path):
    async with LoopbackDiscord() as discord:
        users, channels = {}, {}
        for seen in MESSAGES.values():
            if seen["channel"] not in channels:
                channel = channels[seen["channel"]] = discord.channel()
                channel.guild.id, channel.id = GUILD, seen["channel"]
                discord.channels[channel.id] = channel
            user = users[seen["user"]] = discord.user(seen["user"])
            user.id = PLAYERS[seen["user"]].id
            discord.users[user.id] = user

        def message_of(seen):
            flags = COMPONENTS_V2 | EPHEMERAL * seen["private"]
            discord.messages[seen["id"]] = Message(channels[seen["channel"]], flags, id=seen["id"])
            return discord.messages[seen["id"]]

        for seen in MESSAGES.values():
            message_of(seen)
        clock = {"target": "tests.loopback.at_time:main", "args": (str(SEEN["now"]), "run")}
        async with (
            BotProcess(discord, tmp_path, {"DATABASE_URL": url}, **clock) as bot,
            open_store(url) as store,
        ):
            for seen in MESSAGES.values():
                user, controls = users[seen["user"]], dict(seen["controls"])
                if seen["game"]:
                    draw = next(one for one in controls if one.endswith(":draw"))
                    before = (await store.game(seen["game"])).version
                    await discord.click(user, message_of(seen), draw).finished()
                    assert (await store.game(seen["game"])).version > before
                for custom_id, value in controls.items():
                    press = discord.select if value else discord.click
                    answer = await press(user, message_of(seen), custom_id, *filter(None, [value]))
                    said = " ".join(one.text for one in (answer.message, *answer.followups) if one)
                    for refusal in ("Sorry", "I don't know", "no longer stored", "someone else"):
                        assert refusal not in said, custom_id
            assert "Traceback" not in bot.log


async def test_places_that_it_only_visited_are_told_apart(sqlite_url, tmp_path):
    shutil.copy(FOLDER / "backup.db", tmp_path / "solitaire.sqlite3")
    match, race = MESSAGES["match"]["game"], IDS["same-deal"]
    with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as database, database:
        database.execute("UPDATE games SET guild_id = -guild_id WHERE id = ?", [match])
        database.execute("UPDATE displays SET guild_id = -guild_id WHERE game_id = ?", [match])
        database.execute("UPDATE contests SET guild_id = -1 WHERE id = ?", [race])
    async with open_store(sqlite_url) as store, store.read() as tables:
        game, (board,) = await tables.games.get(match), await tables.displays.addresses([match])
        address = (await tables.displays.get(board)).address
        card = (await tables.posts.get(card_of(race))).address
        assert (game.guild_id, game.shard_key) == (address.guild_id, address.visited) == (0, GUILD)
        assert (card.guild_id, card.visited) == (0, 0)
        assert (await tables.races.get(race)).address == card
