"""A little of everything that a store can hold, put there by the real bot.

`python -m tests.support.history` writes the fixture of a new format, which then never changes.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from sqlalchemy import select

from bot.host.workers import Workers
from data import backups
from data.migrate import known_formats
from data.tables import metadata
from solitaire.rules.snapshot import pack
from solitaire.service.players import privacy
from solitaire.service.players.preferences import preferences_of
from solitaire.service.results import standings
from tests.support.club import open_club
from tests.support.dailies import stock_dailies, win
from tests.support.tapping import controls

FORMATS = Path(__file__).parents[1] / "data" / "formats"


async def fill(club):
    """Returns a running solo game's board, and a running match's."""
    alice, bob, carol = club.alice, club.bob, club.carol
    await stock_dailies(club.store, days=1)
    await club.join("Admin", admin=True).slash("setup", games="double")
    await club.run_jobs()
    await carol.prefer("Pile buttons", "Never ping me")
    await win(carol)
    await carol.slash("challenge", level="easy")
    await carol.slash("challenge", pace="relaxed")

    match = await club.match(legs=2)
    for _ in range(2):
        await (await club.on_turn(match))[0].tap(match, "Draw")
        await alice.tap(match, "Count now")
        await bob.tap(match, "Agree to count")
    match = await club.match(2, pace="relaxed")
    await club.wait(600)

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


async def meaning_of(service, guild_id, player_ids):
    """What the stored data means to its players, in terms that don't depend on the tables."""
    meaning = {}
    for player_id in player_ids:
        games = (await privacy.copy_of(service, player_id))["games"]
        for game in games:
            game["position"] = pack((await service.game(game["id"])).position)
        stats = await standings.stats(service, guild_id, player_id)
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
