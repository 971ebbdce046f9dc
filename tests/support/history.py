"""A little of everything that a store can hold, put there by the real bot.

`python -m tests.support.history` writes the fixture of a new format, which then never changes.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from sqlalchemy import MetaData, NullPool, create_engine, select

from bot.host.workers import Workers
from data import backups
from data.migrate import format_of, known_formats, migrate
from data.opening import database_at
from data.tables import metadata
from data.url import address_of
from solitaire.rules.snapshot import pack
from solitaire.service.guests.inviting import invite
from solitaire.service.guests.seating import sit_down
from solitaire.service.players import privacy, sign_ins
from solitaire.service.players.model import Player, Request, SignIn
from solitaire.service.players.preferences import preferences_of
from solitaire.service.results import standings
from tests.support.club import open_club
from tests.support.dailies import stock_dailies, win
from tests.support.racing import called, started
from tests.support.tapping import controls

FORMATS = Path(__file__).parents[1] / "data" / "formats"


async def fill(club):
    """Returns a running solo game's board, and a running match's."""
    alice, bob, carol = club.alice, club.bob, club.carol
    await stock_dailies(club.store, days=1)
    await club.join("Admin", admin=True).slash(
        "setup", games="double", private=False, hour=8, timezone="Europe/Berlin"
    )
    await club.run_jobs()
    await carol.prefer("Pile buttons", "Never ping me", "Remind me of my streak")
    await win(carol)
    await carol.slash("challenge", level="easy")
    await carol.slash("challenge", pace="relaxed")

    match = await club.match(legs=2)
    for _ in range(2):
        await club.both_move(match)
        match = await alice.confirm(match, "Count now")
        match = await bob.confirm(match, "Agree to count")
    match = await club.match(2, pace="relaxed")
    await club.wait(600)

    race = await called(alice, bob, style="simultaneous")
    for board in await started(race, alice, bob):
        await board.who.tap(board, "Draw")
    await club.wait(600)
    race = await called(bob, carol)
    await bob.choose(race, "Add a slow")
    await started(race, bob, carol)

    await alice.slash("tournament", format="swiss")

    await sign_ins.begin_session(club.service, SignIn(Player(bob.id, "Bob"), club.guild.id, None))

    _, link = await invite(club.service, Request(7, Player(bob.id, "Bob")), "Bob's session")
    await sit_down(club.service, link, "a browser's key", "Gil", "de")

    solo = await alice.slash("play", deal="1")
    for label in ("Draw", "Next playable", "Undo", "Hint"):
        await alice.tap(solo, label)
    return solo, match


async def all_rows(store):
    async with store.read() as tables:
        return {
            name: [*await tables.connection.execute(select(table).order_by(*table.primary_key))]
            for name, table in metadata.tables.items()
        }


def holds(now, then):
    """Whether all that was there still is. A later version may add fields."""
    if isinstance(then, dict):
        return all(holds(now.get(key), value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def load_unmigrated(postgres_url, backup):
    """Fill an empty PostgreSQL database from a backup, in the backup's own format."""

    def load(target):
        with create_engine(f"sqlite:///{backup}", poolclass=NullPool).connect() as source:
            migrate(target, format_of(source))
            stored = MetaData()
            stored.reflect(source, only=lambda name, _: name != "alembic_version")
            for table in stored.sorted_tables:
                if rows := [row._asdict() for row in source.execute(select(table))]:
                    target.execute(table.insert(), rows)

    database = database_at(address_of(postgres_url))
    async with database.write() as connection:
        await connection.run_sync(load)
    await database.close()


async def meaning_of(service, guild_id, player_ids):
    """What the stored data means to its players, in terms that don't depend on the tables."""
    meaning = {}
    for player_id in player_ids:
        games = (await privacy.copy_of(service, player_id))["games"]
        for game in games:
            game["position"] = pack((await service.game(game["id"])).position)
        stats = await standings.stats(service, guild_id, player_id)
        if rating := stats.rating:
            record = rating.won, rating.lost, rating.drawn
            stats = stats._replace(
                rating=[*rating[:2], *rating.skill, rating.skill.rating, *record]
            )
        preferences = await preferences_of(service, player_id)
        meaning[player_id] = {"games": games, "stats": stats, "preferences": vars(preferences)}
    return json.loads(json.dumps(meaning, default=str))


async def write_fixture(folder):
    url, name = f"sqlite:///{folder}/history.sqlite3", known_formats()[-1]
    with Workers() as workers:
        async with open_club(url, workers) as club:
            boards = await fill(club)
            await backups.back_up(url, FORMATS / f"{name}.db", overwrite=False)
            player_ids = [one.id for one in (club.alice, club.bob, club.carol)]
            expected = {
                "now": club.now,
                "guild": club.guild.id,
                "rows": {table: len(rows) for table, rows in (await all_rows(club.store)).items()},
                "buttons": [one[0] for board in boards for one in controls(board)],
                "meaning": await meaning_of(club.service, club.guild.id, player_ids),
            }
    (FORMATS / f"{name}.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(write_fixture(scratch))
