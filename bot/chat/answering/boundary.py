"""The one boundary around every handler: each interaction gets an answer, in time, and once."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cachetools import FIFOCache

from bot.chat.answering.context import Context, Handler
from bot.chat.api import errors
from render.text import notices
from render.text.language import speaking
from render.text.notices import Notice
from render.text.reasons import say
from solitaire.rules.violations import ReasonError
from solitaire.service.errors import BusyError, StoreUnavailableError, WorkerFailedError

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # seconds, of Discord's 3
AT_ONCE = 300
AT_ONCE_FOR_A_PLAYER = 8
_REMEMBERED = 10_000


class Boundary:
    def __init__(self, answered: Callable[[str, str, float], None]) -> None:
        """`answered` is told each interaction's name, outcome and seconds."""
        self._answered = answered
        self._seen: FIFOCache[int, None] = FIFOCache(_REMEMBERED)
        self._under_way: Counter[int] = Counter()
        self._tasks: set[asyncio.Task[Any] | None] = set()
        self._closing = False

    async def serve(self, ctx: Context, name: str, handler: Handler) -> None:
        if ctx.interaction.id in self._seen:
            return
        self._seen[ctx.interaction.id] = None
        began, task, player_id = time.monotonic(), asyncio.current_task(), ctx.player.id
        if excuse := self._excuse(player_id):
            with speaking(await ctx.languages.of_tap(ctx.interaction, ask=False)):
                await _tell(ctx, excuse.text())
            self._answered(name, "busy", time.monotonic() - began)
            return
        self._tasks.add(task)
        self._under_way[player_id] += 1
        holding: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: holding.append(asyncio.create_task(_hold(ctx)))
        )
        try:
            with speaking(await ctx.languages.of_tap(ctx.interaction)):
                outcome = await _attempt(ctx, name, handler)
            self._answered(name, outcome, time.monotonic() - began)
            if outcome == "ok" and not ctx.leaves_no_trace:
                await ctx.languages.note_locale(ctx.interaction)
        finally:
            timer.cancel()
            await asyncio.gather(*holding)
            self._tasks.discard(task)
            self._under_way[player_id] -= 1
            if not self._under_way[player_id]:
                del self._under_way[player_id]

    async def drain(self) -> None:
        """Take nothing new, and finish what is under way."""
        self._closing = True
        if tasks := [task for task in self._tasks if task]:
            await asyncio.wait(tasks)

    def _excuse(self, player_id: int) -> Notice | None:
        if self._closing:
            return Notice.RESTARTING
        if self._under_way[player_id] >= AT_ONCE_FOR_A_PLAYER:
            return Notice.TOO_FAST
        return Notice.BUSY if len(self._tasks) >= AT_ONCE else None


async def _attempt(ctx: Context, name: str, handler: Handler) -> str:
    try:
        await handler(ctx)
    except ReasonError as refusal:
        await _tell(ctx, say(refusal.reason))
        return "refused"
    except errors.NoticeError as refusal:
        await _tell(ctx, str(refusal))
        return "refused"
    except BusyError:
        await _tell(ctx, Notice.BUSY.text())
        return "busy"
    except WorkerFailedError as error:
        log.warning("A worker failed during %s: %s", name, error)
        await _tell(ctx, Notice.WORKER_FAILED.text())
    except StoreUnavailableError as error:
        log.error("The database is unavailable during %s: %s", name, error)
        await _tell(ctx, Notice.NO_STORE.text())
    except Exception as error:
        await _explain(ctx, name, error)
    else:
        return "ok"
    return "failed"


async def _explain(ctx: Context, name: str, error: Exception) -> None:
    code = errors.code_of(error)
    if code in errors.ANSWER_LOST or errors.is_passing(error):
        log.warning("Discord did not take the answer to %s: %s", name, error)
        if code not in errors.ANSWER_LOST:
            await _tell(ctx, Notice.ANSWER_REFUSED.text())
    elif code in notices.TROUBLES:
        log.info("Could not answer %s in channel %s: %s", name, ctx.channel_id, error)
        await _tell(ctx, Notice.CANNOT_SHOW.text(trouble=notices.trouble(code)))
    else:
        log.error("Unexpected error in %s (%s)", name, ctx.interaction.id, exc_info=error)
        await _tell(ctx, Notice.APOLOGY.text())


async def _tell(ctx: Context, text: str) -> None:
    try:
        await ctx.reply.say(text)
    except errors.DISCORD_ERRORS as error:
        log.warning("Discord did not take a notice: %s", error)


async def _hold(ctx: Context) -> None:
    with suppress(*errors.DISCORD_ERRORS):
        await ctx.reply.hold()
