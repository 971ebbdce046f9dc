"""Worker processes for work that must not hold up the event loop.

`ProcessPoolExecutor` won't do: one worker's death fails every job in it, a busy worker can't be
ended, and its two extra threads cost a short job more than the job does.
"""

import asyncio
import contextlib
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from solitaire.solver.memory import give_back_freed_memory

T = TypeVar("T")
_Job = tuple[Callable[..., T], tuple[Any, ...]]

_PIPE_BYTES = 4096  # what an empty pipe takes on any system, even if nobody reads it yet


class SolverBusyError(Exception):
    """Too many jobs are waiting already."""


class SolverFailedError(Exception):
    """The worker died or ran out of memory, or the pool was closed."""


class _DiedError(SolverFailedError):
    pass


class SolverPool:
    """Runs picklable top-level functions in other processes, in the order they were asked for."""

    def __init__(
        self, workers: int = 1, *, memory_mb: int = 512, queue: int = 8, urgent: bool = False
    ) -> None:
        """`urgent` jobs must have small arguments. Others run at low priority."""
        # An urgent worker is handed its next job before it is done, so that it never waits for us.
        depth = 2 if urgent else 1
        self._threads = ThreadPoolExecutor(workers * depth, "worker")  # each waits for one job
        self._workers = [_Worker(memory_mb, urgent) for _ in range(workers)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers * depth:
            self._idle.put(worker)
        self._urgent, self._room = urgent, workers + queue
        self._jobs: set[Future[Any]] = set()

    def run(self, function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        """The function's result, or its exception. The job sets off before this is awaited."""
        if len(self._jobs) >= self._room:
            raise SolverBusyError("Too many jobs are waiting already")
        job = function, args
        if self._jobs or not self._urgent:
            return self._in_thread(lambda: self._call(self._idle.get(), job))
        # A thread would have to wake first, and then wait for the event loop to let go of Python.
        worker = self._idle.get()
        sent_on = worker.send_at_once(job)
        # Its answer has to be read even if nobody wants it any more.
        return asyncio.shield(self._in_thread(lambda: self._call(worker, job, sent_on)))

    def warm(self) -> None:
        """Start the workers now, without waiting for them."""
        for worker in self._workers:
            worker.start()

    def close(self) -> None:
        """End the workers at once. Jobs that are running or waiting fail."""
        for worker in self._workers:
            worker.close()

    def _in_thread(self, call: Callable[[], T]) -> asyncio.Future[T]:
        future = self._threads.submit(call)
        self._jobs.add(future)
        future.add_done_callback(self._jobs.discard)
        return asyncio.wrap_future(future)

    def _call(self, worker: "_Worker", job: _Job[T], sent_on: Connection | None = None) -> T:
        try:
            return worker.call(job, sent_on)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self, memory_mb: int, urgent: bool) -> None:
        self._memory_mb, self._urgent = memory_mb, urgent
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False
        self._lock, self._retrying = threading.Lock(), threading.Lock()
        self._sending, self._receiving = threading.Lock(), threading.Lock()

    def start(self) -> Connection:
        with self._lock:
            if self._closed:
                raise SolverFailedError("The pool is closed")
            if self._running is None:
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                arguments = (theirs, self._memory_mb, self._urgent)
                process = context.Process(target=_serve, args=arguments, daemon=True)
                with theirs:
                    process.start()
                self._running = process, ours
            return self._running[1]

    def close(self) -> None:
        self._closed = True
        self._stop(None)

    def _stop(self, pipe: Connection | None) -> None:
        """Ends the process behind this pipe, unless it has been replaced. None is any."""
        with self._lock:
            if self._running and pipe in (None, self._running[1]):
                (process, _), self._running = self._running, None
                process.kill()
                process.join()

    def send_at_once(self, job: _Job[T]) -> Connection | None:
        """For an idle worker. Gives up where it might block or fail, and leaves that to `call`."""
        with contextlib.suppress(Exception):
            if (running := self._running) and len(data := pickle.dumps(job)) <= _PIPE_BYTES:
                self._send(running[1], data)
                return running[1]
        return None

    def call(self, job: _Job[T], sent_on: Connection | None) -> T:
        try:
            return self._attempt(job, sent_on)
        except _DiedError:
            pass
        # It may have died while idle, or of the job ahead, which must not get ahead again.
        with self._retrying:
            return self._attempt(job, None)

    def _attempt(self, job: _Job[T], pipe: Connection | None) -> T:
        try:
            if pipe is None:
                pipe = self.start()
                self._send(pipe, pickle.dumps(job))
            result, error = self._receive(pipe)
        except (EOFError, OSError):
            self._stop(pipe)
            raise _DiedError("The worker died") from None
        if isinstance(error, MemoryError):
            self._stop(pipe)
            raise SolverFailedError(f"The job needed over {self._memory_mb} MB")
        if error:
            raise error
        return cast(T, result)

    def _send(self, pipe: Connection, job: bytes) -> None:
        """Whoever sent first receives first."""
        with self._sending:
            pipe.send_bytes(job)
            self._receiving.acquire()

    def _receive(self, pipe: Connection) -> Any:
        try:
            return pipe.recv()
        finally:
            self._receiving.release()


def _serve(pipe: Connection, memory_mb: int, urgent: bool) -> None:
    _prepare(memory_mb, urgent)
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(function: Callable[..., T], args: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return function(*args), None
    except MemoryError:
        pass  # the traceback would keep all that memory
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error
    return None, MemoryError()


def _prepare(memory_mb: int, urgent: bool) -> None:
    # Ctrl+C reaches every process of the terminal, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_back_freed_memory()
    gc.set_threshold(20_000)  # jobs make tuples by the thousand, and hardly any cycles
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(OSError):
            os.nice(0 if urgent else 10)
        # macOS refuses this limit, and so does a system that has set a lower one.
        with contextlib.suppress(OSError, ValueError):
            _, hard = resource.getrlimit(resource.RLIMIT_AS)
            resource.setrlimit(resource.RLIMIT_AS, (memory_mb << 20, hard))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
