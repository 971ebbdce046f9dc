import asyncio
import multiprocessing
import os
import sys
import threading
import time
from collections import Counter
from functools import partial

import psutil
import pytest

from bot.host.workers import Lane
from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.errors import BusyError, WorkerFailedError
from solitaire.solver.search.solving import solve

FOR_EVER = 600


@pytest.fixture
def lane(request):
    """Only a test of the time limit gets one that a slow machine could reach."""
    lane = Lane(getattr(request, "param", 60), memory_mb=256, queue=1, urgent=True)
    yield lane
    lane.close()


def begin(lane, *job):
    return asyncio.create_task(lane.run(*job))


async def test_a_search_in_another_process_gives_the_same_answer(lane):
    start = numbered_deal(SOLO_VARIANTS["double"], 1).start()
    assert await lane.run(os.getpid) != os.getpid()
    assert await lane.run(solve, start) == solve(start)


async def test_each_job_gets_its_own_answer_even_if_the_worker_was_killed():
    lane = Lane(3, queue=300, urgent=True)
    try:
        psutil.Process(await lane.run(os.getpid)).kill()
        answers = await asyncio.gather(*(lane.run(bytes, size * 999) for size in range(300)))
        assert [len(answer) for answer in answers] == [size * 999 for size in range(300)]
    finally:
        lane.close()


async def test_a_job_that_a_broken_pool_never_took_up_is_tried_again_at_once():
    class Large:
        """Too large for the pipe, so the next job stays in the pool's queue."""

        is_being_sent = threading.Event()

        def __reduce__(self):
            self.is_being_sent.set()
            return bytes, (bytes(1_000_000),)

    lane = Lane(FOR_EVER, urgent=True, prepare=partial(len, Large()))
    others = multiprocessing.active_children()
    try:
        lane.start()
        (worker,) = {*multiprocessing.active_children()} - {*others}
        psutil.Process(worker.pid).suspend()
        job = begin(lane, abs, -7)
        assert await asyncio.to_thread(Large.is_being_sent.wait, 30)
        worker.kill()
        assert await asyncio.wait_for(job, 25) == 7
    finally:
        lane.close()


async def test_a_worker_makes_way_after_its_share_of_jobs_and_none_is_lost(caplog):
    lane = Lane(60, queue=11, urgent=True, jobs_each=4)
    try:
        workers = await asyncio.gather(*(lane.run(os.getpid) for _ in range(11)))
    finally:
        lane.close()
    assert list(Counter(workers).values()) == [3, 4, 4]  # `prepare` was the first one's first
    assert not caplog.records


async def test_a_caller_that_gives_up_costs_no_worker(lane):
    worker = await lane.run(os.getpid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(lane.run(time.sleep, 0.5), 0.1)
    assert await lane.run(os.getpid) == worker


async def test_a_job_that_is_large_unfit_to_be_sent_or_faulty_costs_no_worker(lane):
    worker = await lane.run(os.getpid)
    assert await lane.run(len, bytes(1_000_000)) == 1_000_000
    with pytest.raises(TypeError, match="pickle"):
        await lane.run(len, (number for number in ()))
    with pytest.raises(ValueError, match="seven"):
        await lane.run(int, "seven")
    assert await lane.run(os.getpid) == worker


@pytest.mark.parametrize("fate", ["kill", "suspend"])
@pytest.mark.parametrize("lane", [3], indirect=True)
@pytest.mark.slow
async def test_a_worker_that_died_or_froze_while_idle_is_replaced_and_no_job_fails(lane, fate):
    worker = psutil.Process(await lane.run(os.getpid))
    getattr(worker, fate)()
    assert await lane.run(os.getpid) != worker.pid
    assert not lane.is_stuck
    async with asyncio.timeout(20):
        while worker.is_running():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


@pytest.mark.parametrize(
    ("job", "reason"), [((os._exit, 1), "died"), ((time.sleep, FOR_EVER), "over 3 s")]
)
@pytest.mark.parametrize("lane", [3], indirect=True)
@pytest.mark.slow
async def test_a_job_that_kills_its_worker_or_overruns_costs_only_itself(lane, job, reason):
    failing, waiting = begin(lane, *job), begin(lane, abs, -7)
    with pytest.raises(WorkerFailedError, match=reason):
        await failing
    assert await waiting == 7


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_job_over_the_memory_cap_fails_and_the_next_one_runs(lane):
    with pytest.raises(WorkerFailedError, match="256 MB"):
        await lane.run(bytearray, 300 << 20)
    assert await lane.run(abs, -7) == 7


async def test_a_full_queue_refuses_until_there_is_room(lane):
    jobs = [begin(lane, abs, -number) for number in (6, 7, 8)]
    with pytest.raises(BusyError):
        await jobs[2]
    assert [await jobs[0], await jobs[1], await lane.run(abs, -8)] == [6, 7, 8]


async def test_closing_ends_the_worker_and_fails_its_jobs(lane):
    worker = await lane.run(os.getpid)
    jobs = [begin(lane, time.sleep, FOR_EVER) for _ in range(2)]
    await asyncio.sleep(0)
    lane.close()
    for job in jobs:
        with pytest.raises(WorkerFailedError):
            await job
    assert not psutil.pid_exists(worker)
