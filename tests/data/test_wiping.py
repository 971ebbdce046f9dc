"""What is deleted in a write that runs alone can't be read from SQLite's files."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from data.store import open_store
from tests.support.waiting import eventually


@pytest.fixture
def raw(tmp_path):
    return lambda: b"".join(file.read_bytes() for file in tmp_path.glob("solitaire.sqlite3*"))


def churn(tmp_path, names):
    """Rows that grow and shrink, by a writer that zeroes nothing, leave copies everywhere."""
    chance = random.Random(1)
    with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as database, database:
        database.execute("PRAGMA secure_delete=OFF")
        for _ in range(20):
            for name in names:
                value = "x" * chance.randrange(6000) + name
                database.execute("REPLACE INTO installation VALUES (?, ?)", (name, value))


async def erase(store, name):
    async with store.write(alone=True) as tables:
        await tables.connection.execute(text(f"DELETE FROM installation WHERE key = '{name}'"))


async def test_no_copy_is_left_in_the_file_or_its_journal(sqlite_url, tmp_path, raw):
    names = [f"Player {number:02}" for number in range(30)]
    async with open_store(sqlite_url, exclusive=True) as store:
        churn(tmp_path, names)
        for name in names[:10]:
            await erase(store, name)
            assert name.encode() not in raw()
        assert names[10].encode() in raw()


async def test_a_long_reader_delays_it_but_holds_up_nobody(sqlite_url, tmp_path, raw, monkeypatch):
    async def is_wiped():
        return b"Annabel" not in raw()

    monkeypatch.setattr("data.sqlite._LOCK_SECONDS", 60)  # a wait for the reader would take this
    async with open_store(sqlite_url, exclusive=True) as store:
        churn(tmp_path, ["Annabel"])
        with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as backup:
            backup.execute("BEGIN").execute("SELECT * FROM installation").fetchall()
            async with asyncio.timeout(50):
                await erase(store, "Annabel")
                async with store.write() as tables:
                    await tables.installation.put("play", "goes on")
        await eventually(is_wiped)


async def test_a_large_file_is_rebuilt_at_the_next_start(sqlite_url, tmp_path, raw):
    async with open_store(sqlite_url, exclusive=True) as store:
        async with store.write() as tables:
            await tables.installation.put("ballast", "x" * 65 * 2**20)
            await tables.installation.put("Benedict", "Benedict" * 2000)
        churn(tmp_path, ["Annabel"])
        await erase(store, "Benedict")
        assert b"Benedict" not in raw()
        await erase(store, "Annabel")
    async with open_store(sqlite_url, exclusive=True):
        assert b"Annabel" not in raw()
