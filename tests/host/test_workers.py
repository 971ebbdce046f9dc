import asyncio
import os
import sys
import time

import psutil
import pytest

from bot.host.workers import SolverBusyError, SolverFailedError, SolverPool
from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.solver.search import solve

FOR_EVER = 600


@pytest.fixture(params=[False, True], ids=["patient", "urgent"])
def pool(request):
    pool = SolverPool(memory_mb=256, queue=1, urgent=request.param)
    yield pool
    pool.close()


async def test_a_search_in_another_process_gives_the_same_answer(pool):
    start = numbered_deal(SOLO_VARIANTS["double"], 1).start()
    assert await pool.run(os.getpid) != os.getpid()
    assert await pool.run(solve, start) == solve(start)


async def test_each_urgent_job_gets_its_own_answer_even_if_the_worker_was_killed():
    pool = SolverPool(queue=300, urgent=True)
    try:
        psutil.Process(await pool.run(os.getpid)).kill()
        answers = await asyncio.gather(*(pool.run(bytes, size * 999) for size in range(300)))
        assert [len(answer) for answer in answers] == [size * 999 for size in range(300)]
    finally:
        pool.close()


async def test_the_answer_to_a_cancelled_job_goes_to_nobody_else(pool):
    for number in range(50):
        await pool.run(abs, 0)
        pool.run(abs, 1000).cancel()
        assert await pool.run(abs, number) == number


async def test_a_job_too_large_for_the_pipe_or_unfit_to_be_sent_does_no_harm(pool):
    worker = await pool.run(os.getpid)
    assert await pool.run(len, bytes(1_000_000)) == 1_000_000
    with pytest.raises(TypeError, match="pickle"):
        await pool.run(len, (number for number in ()))
    assert await pool.run(os.getpid) == worker


async def test_an_error_in_a_job_reaches_the_caller_and_costs_no_worker(pool):
    worker = await pool.run(os.getpid)
    with pytest.raises(ValueError, match="seven"):
        await pool.run(int, "seven")
    assert await pool.run(os.getpid) == worker


async def test_a_worker_killed_while_idle_is_replaced_and_no_job_fails(pool):
    worker = await pool.run(os.getpid)
    psutil.Process(worker).kill()
    assert await pool.run(os.getpid) != worker


async def test_a_worker_that_dies_at_work_costs_only_its_own_job(pool):
    dying, waiting = pool.run(os._exit, 1), pool.run(abs, -7)
    with pytest.raises(SolverFailedError, match="died"):
        await dying
    assert await waiting == 7


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_job_over_the_memory_cap_fails_and_the_next_one_runs(pool):
    with pytest.raises(SolverFailedError, match="256 MB"):
        await pool.run(bytearray, 300 << 20)
    assert await pool.run(abs, -7) == 7


async def test_a_full_queue_refuses_until_there_is_room(pool):
    running, waiting = pool.run(time.sleep, 0), pool.run(abs, -7)
    with pytest.raises(SolverBusyError):
        await pool.run(abs, -8)
    await running
    assert (await pool.run(abs, -8), await waiting) == (8, 7)


async def test_closing_ends_the_worker_and_fails_its_jobs(pool):
    worker = await pool.run(os.getpid)
    jobs = [pool.run(time.sleep, FOR_EVER) for _ in range(2)]
    pool.close()
    for job in jobs:
        with pytest.raises(SolverFailedError):
            await job
    assert not psutil.pid_exists(worker)
