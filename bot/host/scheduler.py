"""Running the background jobs. Each has its own loop, and no failure ends one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from bot.host.metrics import Metrics
from solitaire.service.errors import BusyError, StoreUnavailableError, WorkerFailedError

log = logging.getLogger(__name__)

_WHILE_BUSY = 0.2  # seconds between the batches of a job that has more to do


class Job(NamedTuple):
    name: str
    seconds: float
    run: Callable[[], Awaitable[bool | None]]  # true if it found work, and may have more
    # Nobody waits for a chore: a shutdown breaks it off, and what needs its work does it sooner.
    is_chore: bool = False


class Scheduler:
    def __init__(self, jobs: list[Job], metrics: Metrics) -> None:
        self.jobs, self._metrics = jobs, metrics
        self._stopping = asyncio.Event()
        self._tasks: dict[Job, asyncio.Task[None]] = {}

    def start(self) -> None:
        self._tasks = {job: asyncio.create_task(self._loop(job)) for job in self.jobs}

    async def stop(self) -> None:
        self._stopping.set()
        for job, task in self._tasks.items():
            if job.is_chore:
                task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def run(self, job: Job) -> bool:
        """One round. True if it found work."""
        try:
            return bool(await job.run())
        except (StoreUnavailableError, BusyError, WorkerFailedError) as error:
            log.warning("The job %r has to wait: %s", job.name, error)
        except Exception:
            log.exception("Unexpected error in the job %r", job.name)
        self._metrics.job_failed(job.name)
        return False

    async def run_frequent(self) -> bool:
        """One round of all but the chores, for a simulator, where loops don't run."""
        return any([await self.run(job) for job in self.jobs if not job.is_chore])

    async def _loop(self, job: Job) -> None:
        while not self._stopping.is_set():
            pause = _WHILE_BUSY if await self.run(job) else job.seconds
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), pause)
