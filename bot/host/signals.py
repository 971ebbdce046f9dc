"""Ending on SIGTERM or Ctrl+C, in good order."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


async def until_stopped(work: Coroutine[Any, Any, object]) -> "asyncio.Task[object]":
    """Returns when the work ends or a signal comes. The task is left running for the caller."""
    loop, signalled = asyncio.get_running_loop(), asyncio.Event()
    # Windows has no such handlers. There, Ctrl+C cancels the caller.
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, signalled.set)
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: signalled.set())
    await signalled.wait()
    return task
