"""A statement on PostgreSQL ends in time, and leaves its pool whole."""

import asyncio
import time

import pytest
from sqlalchemy import text

from data.backups import back_up
from data.store import open_store
from solitaire.service.errors import StoreUnavailableError
from tests.support.postgres import connect, execute
from tests.support.waiting import eventually

WAITING = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state = 'active'"


async def put(store, key):
    async with store.write() as tables:
        await tables.installation.put(key, "value")


async def get(store, key):
    async with store.read() as tables:
        return await tables.installation.get(key)


async def works_at_full_width(store):
    everyone = asyncio.Barrier(10)

    async def hold(transaction):
        async with transaction as tables:
            assert await tables.installation.get("0") is None
            await everyone.wait()

    await asyncio.gather(*(hold(one()) for one in (store.read, store.write) * 5))


async def test_a_lock_ends_short_jobs_and_not_a_backup(shared_url, postgres_url, tmp_path):
    async with open_store(shared_url) as store:
        await works_at_full_width(store)  # so that connecting is no part of the time
        async with await connect(postgres_url) as other, other.transaction():
            await other.execute("LOCK TABLE installation")
            backup = asyncio.create_task(back_up(shared_url, tmp_path / "copy", overwrite=False))
            began = time.monotonic()
            jobs = (job(store, str(number)) for job in (put, get) for number in range(5))
            outcomes = await asyncio.gather(*jobs, return_exceptions=True)
            assert {type(one) for one in outcomes} == {StoreUnavailableError}
            assert time.monotonic() - began < 8
            # The backup, and this question. Behind a pooler, reads stay too: nothing cancels them.
            left = 2 if shared_url == postgres_url else 7

            async def the_rest_have_gone():
                return len(await execute(postgres_url, WAITING)) <= left

            await eventually(the_rest_have_gone)
        assert await backup == 0
        await works_at_full_width(store)


async def test_a_cancelled_transaction_leaves_nothing(shared_url):
    async def slow():
        async with store.write() as tables:
            await tables.installation.put("0", "half done")
            await tables.connection.execute(text("SELECT pg_sleep(1)"))

    async with open_store(shared_url) as store:
        for seconds in (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2):
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(slow(), seconds)
        await works_at_full_width(store)


@pytest.mark.slow
async def test_deleting_a_player_may_take_long(postgres_url):
    async with open_store(postgres_url) as store, store.write(alone=True) as tables:
        await tables.connection.execute(text("SELECT pg_sleep(5)"))
