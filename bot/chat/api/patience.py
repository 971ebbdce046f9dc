"""An end to every wait for Discord. discord.py would sit out a rate limit of any length."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

import aiohttp
import discord

from bot.chat.api import errors

T = TypeVar("T")

PATIENCE = 10.0  # seconds

_under_way: set[asyncio.Task[Any]] = set()  # the event loop does not keep a task alive


class UnansweredError(TimeoutError):
    """The request goes on, and may yet take effect."""

    def __init__(self, request: asyncio.Task[Any]) -> None:
        super().__init__("timed out")
        self.request = request


async def in_time(request: Coroutine[Any, Any, T], seconds: float | None = None) -> T:
    """Gives up on waiting, but never cancels, not even if the caller is cancelled.

    A request that is cancelled during a global rate limit leaves discord.py's gate shut for good.
    """
    task = asyncio.create_task(request)
    _under_way.add(task)
    task.add_done_callback(_forget)
    await asyncio.wait([task], timeout=seconds or PATIENCE)
    if not task.done():
        raise UnansweredError(task)
    return task.result()


def _forget(task: asyncio.Task[Any]) -> None:
    _under_way.discard(task)
    if not task.cancelled():
        task.exception()  # or asyncio would log one that nobody waited for


def refuse_spent_edits() -> aiohttp.TraceConfig:
    """Makes "too many edits" an error at once. It comes as a 429, which discord.py would retry."""

    async def look(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.status == 429:
            with suppress(aiohttp.ContentTypeError, ValueError):
                body = await end.response.json()
                if isinstance(body, dict) and body.get("code") == errors.TOO_MANY_EDITS:
                    raise discord.HTTPException(end.response, body)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(look)
    return trace
