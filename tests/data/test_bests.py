"""What hints did to an older version's bests is put right."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from data.backups import restore
from data.store import open_store
from tests.support.history import FORMATS


@pytest.fixture
def old(tmp_path):
    """Format 8, in which one player has won a daily. It has a running game with a hint, too."""
    with closing(sqlite3.connect(shutil.copy(FORMATS / "8.db", tmp_path / "old.db"))) as database:
        yield database


@pytest.mark.parametrize("also_without", [False, True])
async def test_a_best_that_a_win_with_hints_set_is_gone(old, tmp_path, database_url, also_without):
    player, game_id, moves = old.execute(
        "SELECT player_id, game_id, moves FROM attempts"
    ).fetchone()
    (text,) = old.execute("SELECT details FROM games WHERE id = ?", [game_id]).fetchone()
    details = json.loads(text)
    details["line"] |= {"hints": 3, "card_moves": 110}
    with old:
        if also_without:
            for table, key in (("games", "id"), ("seats", "game_id")):
                old.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}")
                old.execute(f"UPDATE one_{table} SET {key} = 1 WHERE {key} = ?", [game_id])
                old.execute(f"INSERT INTO {table} SELECT * FROM one_{table} WHERE {key} = 1")
        old.execute("UPDATE games SET details = ? WHERE id = ?", [json.dumps(details), game_id])
        old.execute("UPDATE tallies SET best_moves = 110 WHERE best_moves IS NOT NULL")
        old.execute("UPDATE attempts SET hints = 3")
    await restore(database_url, tmp_path / "old.db", overwrite=False)
    async with open_store(database_url) as store, store.read() as tables:
        tallies = {one.key: one for one in await tables.results.tallies(player)}
        (attempt,) = await tables.dailies.attempts(player)
    best = tallies["double"].best_home, tallies["double"].best_moves
    assert best == ((104, moves) if also_without else (0, None))
    assert tallies["double"].won == 1 and attempt.won and attempt.assisted


async def test_the_deal_of_a_running_game_with_a_hint_is_known(old, database_url):
    query = "SELECT player_id FROM games JOIN seats ON game_id = id WHERE mode = 'solo'"
    (player,) = old.execute(f"{query} AND games.status = 'running'").fetchone()
    await restore(database_url, FORMATS / "8.db", overwrite=False)
    async with open_store(database_url) as store, store.read() as tables:
        assert await tables.results.knows_deal(player, "double", "1")
