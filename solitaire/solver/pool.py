"""Worker processes for work that must not hold up the event loop."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

T = TypeVar("T")

_NICENESS = 10


class SolverBusyError(Exception):
    """Too many jobs are waiting already."""


class SolverFailedError(Exception):
    """The worker died or ran out of memory, or the pool was closed."""


class SolverPool:
    """Runs picklable top-level functions in other processes, in the order they were asked for.

    Each worker has an executor to itself, so that its death costs no job but its own.
    """

    def __init__(self, workers: int = 1, *, memory_mb: int = 512, queue: int = 8) -> None:
        if workers < 1:
            raise ValueError("A pool needs at least one worker")
        self._workers = [_Worker(memory_mb) for _ in range(workers)]
        self._idle = list(self._workers)
        self._waiting: deque[asyncio.Future[_Worker]] = deque()
        self._queue = queue
        self._closed = False

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """The function's result, or its exception. Cancelling this stops the work as well."""
        worker = await self._acquire()
        try:
            # A worker that died while idle shows it only now. That is not this job's doing.
            for _ in range(2):
                if self._closed:
                    raise SolverFailedError("The pool is closed")
                with contextlib.suppress(_NotStartedError):
                    return await worker.run(function, args)
            raise SolverFailedError("A worker could not be started")
        finally:
            self._release(worker)

    def warm(self) -> None:
        """Start the workers now, without waiting for them."""
        if not self._closed:
            for worker in self._workers:
                worker.start()

    def close(self) -> None:
        """End the workers at once. Jobs that are running or waiting fail."""
        self._closed = True
        for worker in self._workers:
            worker.stop()

    async def _acquire(self) -> "_Worker":
        if self._idle:
            return self._idle.pop()
        if len(self._waiting) >= self._queue:
            raise SolverBusyError(f"{len(self._waiting)} jobs are waiting already")
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._release(turn.result())
            elif turn in self._waiting:
                self._waiting.remove(turn)
            raise

    def _release(self, worker: "_Worker") -> None:
        while self._waiting:
            turn = self._waiting.popleft()
            if not turn.done():
                turn.set_result(worker)
                return
        self._idle.append(worker)


class _NotStartedError(Exception):
    """The worker was dead before it took up the job."""


class _Worker:
    def __init__(self, memory_mb: int) -> None:
        self._memory_mb = memory_mb
        self._executor: ProcessPoolExecutor | None = None

    def start(self) -> ProcessPoolExecutor:
        if self._executor is None:
            self._executor = ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _prepare, (self._memory_mb,)
            )
            # An executor starts its process only for a job.
            self._executor.submit(os.getpid)
        return self._executor

    def stop(self) -> None:
        executor, self._executor = self._executor, None
        if executor is None:
            return
        # Before Python 3.14 there is no public way to end a worker that is busy.
        for process in list(executor._processes.values()):
            process.kill()
        executor.shutdown()

    async def run(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        loop, executor = asyncio.get_running_loop(), self.start()
        try:
            await loop.run_in_executor(executor, os.getpid)
        except BrokenProcessPool:
            self.stop()
            raise _NotStartedError from None
        if executor is not self._executor:
            raise _NotStartedError
        try:
            return await loop.run_in_executor(executor, function, *args)
        except BrokenProcessPool as error:
            self.stop()
            raise SolverFailedError("The worker died") from error
        except MemoryError as error:
            self.stop()
            raise SolverFailedError(f"The job needed over {self._memory_mb} MB") from error
        except asyncio.CancelledError:
            self.stop()
            raise


def _prepare(memory_mb: int) -> None:
    # Ctrl+C reaches every process of the terminal, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(OSError):
            os.nice(_NICENESS)
        # macOS refuses this limit, and so does a system that has set a lower one.
        with contextlib.suppress(OSError, ValueError):
            _, hard = resource.getrlimit(resource.RLIMIT_AS)
            resource.setrlimit(resource.RLIMIT_AS, (memory_mb << 20, hard))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
