"""Worker processes, for work that must not hold up the event loop. Every job has a time limit.

A job speaks the language of its caller.
"""

import asyncio
import logging
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Self, TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.host.memory import give_back_freed_memory
from render.text.language import call_in, current
from solitaire.service.errors import BusyError, WorkerFailedError

log = logging.getLogger(__name__)
T = TypeVar("T")

_START_SECONDS = 30
_LOOK_SECONDS = 0.5  # between looks at whether the workers still answer


class Lane:
    """Runs picklable top-level functions in other processes, first come, first served.

    Pebble times a job from when a worker takes it. Workers that are frozen take none, so a
    pool that owes an answer for longer than a job may take is replaced as a whole.
    """

    def __init__(
        self,
        seconds: float,
        workers: int = 1,
        *,
        queue: int = 8,
        urgent: bool = False,
        memory_mb: int = 512,
        jobs_each: int = 0,
        prepare: Callable[[], object] = os.getpid,
    ) -> None:
        """Jobs that are not `urgent` run at low priority. `prepare` is a new pool's first job.

        With `jobs_each`, a worker makes way for a new one after so many.
        """
        self._seconds, self._workers, self._room = seconds, workers, workers + queue
        self._urgent, self._memory_mb, self._prepare = urgent, memory_mb, prepare
        self._jobs_each = jobs_each
        self._pool: ProcessPool | None = None
        self._runs: set[asyncio.Task[Any]] = set()
        self._jobs: set[Future[Any]] = set()  # that the pool owes
        # By `perf_counter`: the demo's simulator sets `monotonic` forward, but not in threads.
        self._answer_by = 0.0
        self._closed = False
        self.is_stuck = False  # from when a pool is given up until the next one answers

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        if len(self._runs) >= self._room:
            raise BusyError("Too many jobs are waiting already")
        run = asyncio.create_task(self._run(partial(call_in, current(), function, *args)))
        self._runs.add(run)
        run.add_done_callback(self._forget)
        # A caller may give up, but someone has to see whether the workers ever answer.
        return await asyncio.shield(run)

    def _forget(self, run: asyncio.Task[Any]) -> None:
        self._runs.discard(run)
        if not run.cancelled():
            run.exception()  # or asyncio would log those of callers that have given up

    async def _run(self, work: Callable[[], T]) -> T:
        # Twice, as the pool may have been broken before this job came.
        for _ in range(2):
            pool = self.start()
            try:
                return await self._result(pool, self._schedule(pool, work))
            except BrokenExecutor as error:
                self._give_up(pool, error)
            except ProcessExpired:
                raise WorkerFailedError("The worker died") from None
            except MemoryError:
                raise WorkerFailedError(f"The job needed over {self._memory_mb} MB") from None
            except TimeoutError:
                raise WorkerFailedError(f"The job took over {self._seconds:g} s") from None
        raise WorkerFailedError("The worker died or froze")

    def start(self) -> ProcessPool:
        if self._closed:
            raise WorkerFailedError("The workers have been stopped")
        if self._pool is None:
            self._pool = ProcessPool(
                self._workers,
                max_tasks=self._jobs_each,
                initializer=_become_worker,
                initargs=(self._memory_mb, self._urgent),
                context=multiprocessing.get_context("spawn"),
            )
            self._answer_by = time.perf_counter() + _START_SECONDS
            with suppress(RuntimeError):  # it is broken already, as the next job will find
                self._track(self._pool.schedule(self._prepare))
        return self._pool

    def close(self) -> None:
        """Jobs that are running or waiting fail."""
        self._closed = True
        if pool := self._pool:
            self._pool = None
            pool.stop()
            pool.join()

    def _schedule(self, pool: ProcessPool, work: Callable[[], T]) -> Future[T]:
        if not self._jobs:
            self._expect_answer()
        try:
            job: Future[T] = pool.schedule(work, timeout=self._seconds)
        except RuntimeError:
            raise BrokenExecutor("a worker died") from None
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        self._track(job)
        return job

    def _track(self, job: Future[Any]) -> None:
        def answered(_job: Future[Any]) -> None:
            self.is_stuck = False
            self._expect_answer(anew=True)

        job.add_done_callback(answered)

    def _expect_answer(self, *, anew: bool = False) -> None:
        soon = time.perf_counter() + self._seconds + 1
        self._answer_by = soon if anew else max(soon, self._answer_by)

    async def _result(self, pool: ProcessPool, job: Future[T]) -> T:
        # Not `wrap_future`: to cancel it would cancel the job, and so kill its worker.
        loop, done = asyncio.get_running_loop(), asyncio.Event()

        def wake(_job: Future[T]) -> None:
            with suppress(RuntimeError):  # the loop is closed
                loop.call_soon_threadsafe(done.set)

        job.add_done_callback(wake)
        while not job.done():
            if pool is not self._pool or time.perf_counter() > self._answer_by:
                raise BrokenExecutor("no worker answers")
            if not pool.active:  # Pebble then fails only the jobs that it had sent out
                raise BrokenExecutor("a worker died")
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await done.wait()
        return job.result()

    def _give_up(self, pool: ProcessPool, error: Exception) -> None:
        if pool is self._pool:
            log.warning("Starting new workers: %s", error)
            self._pool, self._jobs, self.is_stuck = None, set(), True
            pool.stop()
            threading.Thread(target=pool.join).start()  # takes seconds if a worker is frozen


class ThreadLane:
    """For work whose time is spent outside Python. One thread keeps one large picture in memory."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._thread = seconds, ThreadPoolExecutor(1, "posters")

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        loop = asyncio.get_running_loop()
        job = loop.run_in_executor(self._thread, call_in, current(), function, *args)
        try:
            return await asyncio.wait_for(job, self._seconds)
        except TimeoutError:
            raise WorkerFailedError(f"The job took over {self._seconds:g} s") from None


class Workers:
    """The lanes of `solitaire.service.ports.Workers`."""

    def __init__(self, searches: int = 1, prepare: Callable[[], object] = os.getpid) -> None:
        self.quick = Lane(5, queue=1000, urgent=True, prepare=prepare)
        # What the solver caches lies scattered over the memory of past searches, and pins it.
        self.search = Lane(20, searches, jobs_each=100)
        self.slow = Lane(300)
        self.posters = ThreadLane(60)

    def start(self) -> None:
        """Start those that players wait for, without waiting for them."""
        self.quick.start()
        self.search.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for lane in (self.quick, self.search, self.slow):
            lane.close()


def _become_worker(memory_mb: int, urgent: bool) -> None:
    give_back_freed_memory()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        with suppress(OSError):
            os.nice(0 if urgent else 10)
        # macOS refuses this limit, and so does a system that has set a lower one.
        with suppress(OSError, ValueError):
            _, hard = resource.getrlimit(resource.RLIMIT_AS)
            resource.setrlimit(resource.RLIMIT_AS, (memory_mb << 20, hard))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
