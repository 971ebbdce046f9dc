"""Worker processes for work that must not hold up the event loop.

`ProcessPoolExecutor` won't do: one worker's death fails every job in it, a busy worker can't be
ended, and its two extra threads cost a short job more than the job does.
"""

import asyncio
import multiprocessing
import pickle
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from solitaire.solver.worker import LENGTH, serve, wrap

T = TypeVar("T")

_AHEAD = 4  # jobs in the hands of an urgent worker, so that it never waits for the event loop
_READ_BYTES = 128 << 10


class SolverBusyError(Exception):
    """Too many jobs are waiting already."""


class SolverFailedError(Exception):
    """The worker died or ran out of memory, or the pool was closed."""


@dataclass
class _Job:
    data: bytes
    answer: asyncio.Future[Any]
    sent: int = 0  # bytes
    is_retry: bool = False

    def settle(self, result: object, error: Exception | None) -> None:
        if self.answer.cancelled():
            return
        if error:
            self.answer.set_exception(error)
        else:
            self.answer.set_result(result)


class SolverPool:
    """Runs picklable top-level functions in other processes, first come, first served."""

    def __init__(
        self, workers: int = 1, *, memory_mb: int = 512, queue: int = 8, urgent: bool = False
    ) -> None:
        """`urgent` jobs must have small arguments. Others run at low priority."""
        self._waiting: deque[_Job] = deque()
        self._workers = [_Worker(self._waiting, memory_mb, urgent) for _ in range(workers)]
        self._urgent, self._room = urgent, workers + queue
        self._answers: set[asyncio.Future[Any]] = set()

    def run(self, function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        """The function's result, or its exception. An urgent job sets off before any await."""
        if len(self._answers) >= self._room:
            raise SolverBusyError("Too many jobs are waiting already")

        async def wrap_aside() -> Any:
            return await self._hand_in(await asyncio.to_thread(wrap, (function, args)))

        if self._urgent:
            answer = self._hand_in(wrap((function, args)))
        else:
            answer = asyncio.create_task(wrap_aside())
        self._answers.add(answer)
        answer.add_done_callback(self._answers.discard)
        return answer

    def warm(self) -> None:
        """Start the workers now, without waiting for them."""
        for worker in self._workers:
            worker.start()

    def close(self) -> None:
        """End the workers at once. Jobs that are running or waiting fail."""
        for worker in self._workers:
            worker.close()

    def _hand_in(self, data: bytes) -> asyncio.Future[Any]:
        job = _Job(data, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        min(self._workers, key=lambda worker: len(worker.jobs)).wake()
        return job.answer


class _Worker:
    """One process. A task listens to it while it has jobs, which it answers in order."""

    def __init__(self, waiting: deque[_Job], memory_mb: int, urgent: bool) -> None:
        self.jobs: deque[_Job] = deque()
        self._waiting, self._memory_mb, self._urgent = waiting, memory_mb, urgent
        self._running: tuple[BaseProcess, socket.socket] | None = None
        self._listener: asyncio.Task[None] | None = None
        self._inbox = bytearray()
        self._closed = self._is_sending = False

    def start(self) -> socket.socket:
        if self._closed:
            raise SolverFailedError("The pool is closed")
        if self._running is None:
            ours, theirs = socket.socketpair()
            ours.setblocking(False)
            process = multiprocessing.get_context("spawn").Process(
                target=serve, args=(theirs, self._memory_mb, self._urgent), daemon=True
            )
            with theirs:
                process.start()
            self._running = process, ours
        return self._running[1]

    def close(self) -> None:
        self._closed = True
        if self._listener and self._running:
            self._end(self._running[0])  # the listener notices, and lets go of the line
        else:
            self._stop()

    def wake(self) -> None:
        self._take_jobs()
        if self._listener is None:
            self._listener = asyncio.create_task(self._listen())

    def _take_jobs(self) -> None:
        """Sends as much of them as the line takes without blocking."""
        while self._waiting and len(self.jobs) < (_AHEAD if self._urgent else 1):
            if not (job := self._waiting.popleft()).answer.cancelled():
                self.jobs.append(job)
        if self._running and not self._is_sending:
            for job in self.jobs:
                if job.sent < len(job.data):
                    with suppress(OSError):
                        job.sent += self._running[1].send(job.data[job.sent :])
                    if job.sent < len(job.data):
                        break

    async def _listen(self) -> None:
        try:
            while self.jobs:
                outcome = await self._outcome(self.jobs[0])
                self.jobs.popleft().settle(*outcome)
                self._take_jobs()
        except asyncio.CancelledError:
            self._stop()
            while self.jobs:
                self.jobs.popleft().answer.cancel()
            raise
        finally:
            self._listener = None

    async def _outcome(self, job: _Job) -> tuple[Any, Exception | None]:
        try:
            result, error = pickle.loads(await self._exchange(job, self.start()))
        except (EOFError, OSError):
            self._stop()
            if job.is_retry:
                return None, SolverFailedError("The worker died")
            job.is_retry = True  # the worker may have died while it was idle
            return await self._outcome(job)
        except Exception as failure:
            return None, failure
        if isinstance(error, MemoryError):
            self._stop()
            return None, SolverFailedError(f"The job needed over {self._memory_mb} MB")
        return result, error

    async def _exchange(self, job: _Job, line: socket.socket) -> bytearray:
        loop, inbox = asyncio.get_running_loop(), self._inbox
        if job.sent < len(job.data):
            self._is_sending = True
            await loop.sock_sendall(line, job.data[job.sent :])
            self._is_sending, job.sent = False, len(job.data)
        while len(inbox) < LENGTH.size or len(inbox) < _size_of_first(inbox):
            if not (part := await loop.sock_recv(line, _READ_BYTES)):
                raise EOFError
            inbox += part
        size = _size_of_first(inbox)
        answer = inbox[LENGTH.size : size]
        del inbox[:size]
        return answer

    def _stop(self) -> None:
        if self._running:
            (process, line), self._running = self._running, None
            self._end(process)
            line.close()
        self._inbox.clear()
        self._is_sending = False
        for job in self.jobs:
            job.sent = 0

    @staticmethod
    def _end(process: BaseProcess) -> None:
        process.kill()
        process.join()


def _size_of_first(inbox: bytearray) -> int:
    return LENGTH.size + int(LENGTH.unpack_from(inbox)[0])
