"""Today's bot on what release 5b04921 left behind. The files in upgrade/ never change.

That release was played as a process into a solo game, dailies, matches, an open challenge and a
`/setup`. `backup.db` is its backup and `stopped.db` its database after SIGTERM. `seen.json` has
what it answered then, and what each of its buttons did to that database.
"""

import asyncio
import json
import os
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest
from sqlalchemy import select

from data.backups import restore
from data.store import open_store
from data.tables import games, metadata
from solitaire.rules.moves import DRAW
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import day_of
from solitaire.service.games.commands import Play, Resign, Undo
from solitaire.service.games.execute import execute
from solitaire.service.players.model import Player
from solitaire.service.results import standings
from tests.loopback.process import ROOT, BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.loopback.world import Message
from tests.support.history import all_rows, holds, load_unmigrated

FOLDER = Path(__file__).with_name("upgrade")
SEEN = json.loads((FOLDER / "seen.json").read_text("utf-8"))
# What that release got wrong: it counted a daily in play as lost, forgot a first leg's cards, and
# let a win with 61 hints set a best.
CORRECTED = {
    "Carol": "A daily is still in play.",
    "Dan": SEEN["stats"]["Dan"].replace("best 0 home", "best 4 home"),
    "Eve": SEEN["stats"]["Eve"]
    .replace("best 0 home", "best 2 home")
    .replace(" · best 83 moves", ""),
}
NO_RATING = dict.fromkeys(("mu", "sigma", "rating", "won", "lost", "drawn"))


async def put_in_place(url, tmp_path):
    """The database as that release left it, not yet migrated."""
    if url.startswith("sqlite"):
        shutil.copy(FOLDER / "stopped.db", tmp_path / "solitaire.sqlite3")
    else:
        await load_unmigrated(url, FOLDER / "backup.db")


@asynccontextmanager
async def upgraded(url, tmp_path):
    async with LoopbackDiscord() as discord:
        channel = discord.channel()
        channel.guild.id, channel.id = SEEN["guild"], SEEN["channel"]
        discord.channels[channel.id] = channel
        users = {name: discord.user(name) for name in SEEN["users"]}
        for name, user in users.items():
            user.id = SEEN["users"][name]
            discord.users[user.id] = user
        for one in SEEN["messages"]:
            discord.messages[one["id"]] = Message(channel, one["flags"], id=one["id"])
        clock = {"target": "tests.loopback.at_time:main", "args": (str(SEEN["now"]), "run")}
        async with BotProcess(discord, tmp_path, {"DATABASE_URL": url}, **clock) as bot:
            yield discord, channel, users
            assert "Traceback" not in bot.log


def figures(text):
    """Without places, and without what is said of provisional ratings."""
    return re.findall(r"\d+", re.sub(r"(?m)^\*\*\d\*\*|^-# \?.*", "", text))


@pytest.mark.parametrize("way", ["in place", "from its backup"])
@pytest.mark.slow
async def test_every_figure_and_every_key_of_the_download_is_the_same(database_url, tmp_path, way):
    if way == "in place":
        await put_in_place(database_url, tmp_path)
    else:
        await restore(database_url, FOLDER / "backup.db", overwrite=False)
    async with upgraded(database_url, tmp_path) as (discord, channel, users):

        async def ask(name, command, **options):
            return (await discord.slash(users[name], channel, command, **options).finished()).reply

        for name, then in SEEN["stats"].items():
            assert figures((await ask(name, "stats")).text) == figures(CORRECTED.get(name, then)), (
                name
            )
        for table, option in (("all", "period"), ("match", "game")):
            now = (await ask("Alice", "leaderboard", **{option: table})).text
            assert "Bob" in now and figures(now) == figures(SEEN["leaderboards"][table])
        for name, keys in SEEN["download keys"].items():
            page = await ask(name, "privacy")
            sent = (await discord.click(users[name], page, "my-data").finished()).reply
            now = json.loads(sent.attachments[0].data)
            # A member's rating has a row of its own now, and months have standings too.
            for member in now["members"]:
                member |= next(iter(now["ratings"]), NO_RATING)
            now["standings"] = [one for one in now["standings"] if "month" not in one["period"]]
            assert holds(keys_of(now), keys), name


def keys_of(value):
    if isinstance(value, dict):
        return {key: keys_of(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [keys_of(one) for one in value if isinstance(one, dict)]
    return None


async def test_the_match_and_the_daily_under_way_are_played_to_their_end(
    database_url, tmp_path, workers
):
    await put_in_place(database_url, tmp_path)
    ids = {one["name"]: one["taps"][0]["id"].split(":") for one in SEEN["messages"]}
    match, daily = int(ids["two legs"][1]), int(ids["daily"][1])
    alice, bob, carol = (Player(SEEN["users"][name], name) for name in ("Alice", "Bob", "Carol"))
    async with open_store(database_url) as store:
        service = Service(store, workers, lambda: SEEN["now"])
        await execute(service, alice, match, Play((DRAW,)))
        outcome = (await execute(service, bob, match, Resign())).outcome
        assert (outcome.winner, outcome.end) == (0, "resignation")

        await execute(service, carol, daily, Undo())
        async with store.read() as tables:
            proof = (await tables.dailies.get("double", day_of(SEEN["now"]))).proof
        assert (await execute(service, carol, daily, Play(tuple(proof)))).outcome.end == "cleared"
        stats = await standings.stats(service, SEEN["guild"], carol.id)
        assert sum(one.won for one in stats.tallies) == 1


async def positions(store):
    async with store.read() as tables:
        rows = await tables.connection.execute(select(*games.c["id", "status", "position"]))
        return {str(game_id): list(rest) for game_id, *rest in rows}


@pytest.mark.slow
async def test_every_old_button_does_what_it_did(database_url, tmp_path):
    await put_in_place(database_url, tmp_path)
    async with (
        upgraded(database_url, tmp_path) as (discord, channel, users),
        open_store(database_url) as store,
    ):
        rows, before = await all_rows(store), await positions(store)
        for seen in SEEN["messages"]:
            for tap in seen["taps"]:
                message = discord.messages[seen["id"]] = Message(
                    channel, seen["flags"], id=seen["id"]
                )
                press = discord.select if tap["values"] else discord.click
                answer = await press(users[tap["user"]], message, tap["id"], *tap["values"])
                await discord.until(lambda message=message: "Thinking…" not in message.text)
                if tap["changed"] or tap["new games"]:
                    await answer.finished()
                said = " ".join(one.text for one in (answer.message, *answer.followups) if one)
                assert not re.search("Sorry|I don't know|no longer stored|someone else", said), tap
                after = await positions(store)
                changed = {key: after[key] for key in before if after[key] != before[key]}
                assert (changed, len(after) - len(before)) == (tap["changed"], tap["new games"]), (
                    tap
                )
                await put_back(store, rows)


async def put_back(store, rows):
    async with store.write(alone=True) as tables:
        for name, table in metadata.tables.items():
            if name not in ("heartbeats", "installation", "dailies"):
                await tables.connection.execute(table.delete())
                if rows[name]:
                    await tables.connection.execute(
                        table.insert(), [r._asdict() for r in rows[name]]
                    )


MIGRATE_AND_DIE = """
import asyncio, os, signal, sys
from sqlalchemy import Engine, event
from data.store import open_store

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *rest):
    if sys.argv[2] in statement:
        os.kill(os.getpid(), signal.SIGKILL)

async def main():
    async with open_store(sys.argv[1]):
        pass

asyncio.run(main())
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL")
@pytest.mark.parametrize("last_statement", ["UPDATE seats", "events_by_command"])
@pytest.mark.slow
async def test_a_migration_that_is_killed_halfway_loses_nothing(
    database_url, tmp_path, last_statement
):
    await put_in_place(database_url, tmp_path)
    dying = await asyncio.create_subprocess_exec(
        sys.executable, "-c", MIGRATE_AND_DIE, database_url, last_statement, cwd=ROOT
    )
    assert await dying.wait() == -signal.SIGKILL
    undisturbed = f"sqlite:///{tmp_path}/undisturbed.db"
    source = "stopped.db" if database_url.startswith("sqlite") else "backup.db"
    await restore(undisturbed, FOLDER / source, overwrite=False)
    async with open_store(database_url) as store, open_store(undisturbed) as other:
        assert await all_rows(store) == await all_rows(other)


async def test_who_had_chosen_the_old_default_for_idle_turns_keeps_it(sqlite_url, tmp_path):
    await put_in_place(sqlite_url, tmp_path)
    with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as database, database:
        database.execute(
            "UPDATE players SET preferences = replace(preferences, 'never', 'relaxed')"
        )
    async with open_store(sqlite_url) as store, store.read() as tables:
        assert (await tables.players.preferences(SEEN["users"]["Bob"])).end_turn == "relaxed"
