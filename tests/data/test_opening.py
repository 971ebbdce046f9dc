"""Whose database it is, and who else is running on it."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest

from data.store import open_store
from data.url import DatabaseError, address_of, file_of
from solitaire.service.addresses import Shards
from tests.support.postgres import execute
from tests.support.waiting import eventually

VERSIONS = "CREATE TABLE alembic_version (version_num text); INSERT INTO alembic_version VALUES "


@pytest.mark.parametrize(
    ("script", "table"),
    [
        (VERSIONS + "('3f2a9c1b7d44')", "alembic_version"),
        (VERSIONS + "('1')", "alembic_version"),
        (VERSIONS + "('a'), ('b')", "alembic_version"),
        ("CREATE TABLE players (name text)", "players"),
    ],
)
async def test_another_programs_database_is_called_that(database_url, script, table):
    if database_url.startswith("sqlite"):
        with closing(sqlite3.connect(file_of(address_of(database_url)))) as database:
            database.executescript(script)
    else:
        await execute(database_url, script)
    with pytest.raises(DatabaseError, match=f"table {table} belongs to another program"):
        async with open_store(database_url):
            pass


async def test_it_starts_again_and_again(shared_url):
    for start in range(3):
        async with open_store(shared_url, exclusive=True, shards=Shards()) as store:
            for _ in range(8):  # more than it takes for a driver to prepare a statement
                async with store.write() as tables:
                    await tables.installation.put("start", str(start))
                async with store.read() as tables:
                    assert await tables.installation.get("start") == str(start)


async def test_processes_may_share_a_database_but_no_server(shared_url):
    async def refusal(shards):
        with pytest.raises(DatabaseError, match="another bot is running") as refused:
            async with open_store(shared_url, shards=shards):
                pass
        return str(refused.value)

    async with AsyncExitStack() as running:
        for shards in (Shards(4, (0, 2)), Shards(4, (1,)), Shards(8, (3,)), None):
            await running.enter_async_context(open_store(shared_url, shards=shards))
        # All at once: each must name a process that runs, and none of the others that are refused.
        named = {Shards(4, (2,)): "2 of 4", Shards(8, (5,)): "1 of 4", Shards(): "0 of 4"}
        tried = [*named] * 5
        refusals = await asyncio.gather(*map(refusal, tried))
    for shards, words in zip(tried, refusals, strict=True):
        assert f"shard {named[shards]}" in words and "SHARD_IDS" in words


async def test_stores_in_two_schemas_do_not_keep_each_other_out(postgres_url):
    await execute(postgres_url, "CREATE SCHEMA second")
    second = f"{postgres_url}?options=-csearch_path%3Dsecond"
    async with open_store(postgres_url, shards=Shards()), open_store(second, shards=Shards()):
        assert await execute(postgres_url, "SELECT count(*) FROM second.games") == [(0,)]


@pytest.mark.slow
async def test_it_outlives_its_connections(postgres_url):
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    async with open_store(postgres_url, shards=Shards()) as store:
        for _ in range(2):
            async with store.write() as tables, store.read() as reading:
                await tables.installation.put("key", "value")
                await reading.installation.get("key")
            await execute(postgres_url, f"SELECT pg_terminate_backend(pid, 30000) {others}")
        claimers = "SELECT pid FROM pg_locks WHERE locktype = 'advisory'"
        await eventually(
            lambda: execute(postgres_url, f"SELECT 1 {others} AND pid IN ({claimers})")
        )
        with pytest.raises(DatabaseError, match="another bot is running on it with all shards"):
            async with open_store(postgres_url, shards=Shards()):
                pass
