"""The one boundary around every handler: each interaction gets an answer, in time, and once."""

import asyncio
import functools
import logging
import time
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

from discord import app_commands

from bot.chat import errors
from bot.chat.context import Interaction, Visit, request_of
from bot.chat.responder import Reply
from bot.host.metrics import Metrics
from solitaire.rules.moves import RuleError
from solitaire.service.errors import (
    BusyError,
    RefusedError,
    StoreUnavailableError,
    WorkerFailedError,
)

log = logging.getLogger(__name__)
P = ParamSpec("P")
Commands = tuple[app_commands.Command[Any, ..., None], ...]

DEFER_AFTER = 1.5  # seconds, of Discord's 3
AT_ONCE = 300
AT_ONCE_FOR_A_PLAYER = 8
_REMEMBERED = 10_000

APOLOGY = "Sorry, something went wrong on my side. Your game is safe: `/board` brings it back."
_BUSY = "I'm busy just now, and nothing was changed. Try again in a moment."
_TOO_FAST = "I'm still working on your last taps. Try again in a moment."
_NO_STORE = "I can't reach my saved games just now. None is lost: try again in a moment."


class Guard:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._under_way: Counter[int] = Counter()
        self._tasks: set[asyncio.Task[Any] | None] = set()
        self._closing = False

    async def serve(
        self, interaction: Interaction, name: str, handler: Callable[[Visit], Awaitable[None]]
    ) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        visit, began = (
            Visit(interaction, request_of(interaction), Reply(interaction)),
            time.monotonic(),
        )
        task, player_id = asyncio.current_task(), interaction.user.id
        if excuse := self._excuse(player_id):
            await self._tell(visit, excuse)
            self._metrics.answered(name, "busy", time.monotonic() - began)
            return
        self._tasks.add(task)
        self._under_way[player_id] += 1
        holding: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: holding.append(asyncio.create_task(self._hold(visit)))
        )
        try:
            outcome = await self._attempt(visit, name, handler)
            self._metrics.answered(name, outcome, time.monotonic() - began)
        finally:
            timer.cancel()
            await asyncio.gather(*holding)
            visit.reply.shed()
            self._tasks.discard(task)
            self._under_way[player_id] -= 1
            if not self._under_way[player_id]:
                del self._under_way[player_id]

    async def drain(self) -> None:
        """Take nothing new, and finish what is under way."""
        self._closing = True
        if tasks := [task for task in self._tasks if task]:
            await asyncio.wait(tasks)

    def _excuse(self, player_id: int) -> str | None:
        if self._closing:
            return "I'm restarting, and nothing was changed. Try again in a moment."
        if self._under_way[player_id] >= AT_ONCE_FOR_A_PLAYER:
            return _TOO_FAST
        return _BUSY if len(self._tasks) >= AT_ONCE else None

    async def _attempt(
        self, visit: Visit, name: str, handler: Callable[[Visit], Awaitable[None]]
    ) -> str:
        try:
            await handler(visit)
        except (RefusedError, RuleError) as refusal:
            await self._tell(visit, f"{refusal}.")
            return "refused"
        except BusyError:
            await self._tell(visit, _BUSY)
            return "busy"
        except WorkerFailedError as error:
            log.warning("A worker failed during %s: %s", name, error)
            await self._tell(
                visit, "I lost my train of thought, and nothing was changed. Try again."
            )
        except StoreUnavailableError as error:
            log.error("The database is unavailable during %s: %s", name, error)
            await self._tell(visit, _NO_STORE)
        except Exception as error:
            await self._explain(visit, name, error)
        else:
            return "ok"
        return "failed"

    async def _explain(self, visit: Visit, name: str, error: Exception) -> None:
        code = errors.code_of(error)
        if code in errors.ANSWER_LOST or errors.is_passing(error):
            log.warning("Discord did not take the answer to %s: %s", name, error)
            if code not in errors.ANSWER_LOST:
                await self._tell(visit, "Discord did not take my answer. `/board` shows your game.")
        elif code in errors.TROUBLES:
            log.info("Could not answer %s in channel %s: %s", name, visit.request.channel_id, error)
            trouble = errors.trouble_with(error)
            await self._tell(visit, f"I can't show that here: {trouble}. No game is lost.")
        else:
            log.error("Unexpected error in %s (%s)", name, visit.request.id, exc_info=error)
            await self._tell(visit, APOLOGY)

    @staticmethod
    async def _tell(visit: Visit, text: str) -> None:
        try:
            await visit.reply.say(text)
        except errors.DISCORD_ERRORS as error:
            log.warning("Discord did not take a notice: %s", error)

    @staticmethod
    async def _hold(visit: Visit) -> None:
        with suppress(*errors.DISCORD_ERRORS):
            await visit.reply.hold()


def guarded(
    handler: Callable[Concatenate[Visit, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Makes a slash command's callback of a handler. Its options are read from the signature."""

    @functools.wraps(handler)
    async def callback(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        name = f"/{interaction.command.name}" if interaction.command else "command"
        await interaction.client.guard.serve(
            interaction, name, lambda visit: handler(visit, *args, **kwargs)
        )

    return callback
