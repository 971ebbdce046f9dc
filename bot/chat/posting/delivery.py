"""The one loop that attends to every message that has fallen due, while nobody taps."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol, TypeVar

from bot.chat.posting.sender import Sender
from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, RefusedError, StoreUnavailableError

log = logging.getLogger(__name__)
Key = TypeVar("Key", bound=Hashable)
Row = TypeVar("Row")

_BATCH = 20
STUCK_AFTER = 60.0  # seconds


class Outbox(Protocol[Key, Row]):
    """A table of messages, each with the time at which it is next due."""

    key_type: type[Key]
    gap: float  # seconds between two of a batch

    async def due(self, shards: Shards, limit: int) -> list[Key]: ...

    async def get(self, key: Key, /) -> Row | None: ...

    async def deliver(self, row: Row, /) -> bool:
        """False if Discord has neither taken it nor refused it."""

    async def put_off(self, row: Row, /) -> None: ...


class Delivery:
    def __init__(
        self,
        service: Service,
        sender: Sender,
        outboxes: Sequence[Outbox[Any, Any]],
        shards: Callable[[], Shards],
    ) -> None:
        self._service, self._sender = service, sender
        self._outboxes, self._shards = outboxes, shards
        self._under_way: dict[Hashable, asyncio.Task[bool]] = {}
        self._last_round = service.monotonic()

    @property
    def is_stuck(self) -> bool:
        since = min([self._last_round, *self._sender.in_vain.values()])
        return self._service.monotonic() - since > STUCK_AFTER

    async def run(self) -> bool:
        """Starts a batch. A slow channel is left to finish by itself. True if there was work."""
        locks, under_way = self._sender.locks, self._under_way
        for outbox in self._outboxes:
            due = await outbox.due(self._shards(), _BATCH + len(locks))
            # A handler that is at the message will show it, or has just done so.
            free = [key for key in due if key not in under_way and key not in locks]
            for number, key in enumerate(free[:_BATCH]):
                under_way[key] = asyncio.create_task(self._attend(outbox, key, number * outbox.gap))
        self._last_round = self._service.monotonic()
        if self.is_stuck:
            await self._forget_if_deleted()
        if under_way:
            await asyncio.wait(under_way.values(), timeout=1)
        done = [under_way.pop(key) for key, task in [*under_way.items()] if task.done()]
        return any([*await asyncio.gather(*done), *under_way])

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)

    async def _forget_if_deleted(self) -> None:
        """Such a message will never get through."""
        in_vain = self._sender.in_vain
        oldest = min(in_vain, key=in_vain.__getitem__)
        outbox = next(one for one in self._outboxes if isinstance(oldest, one.key_type))
        if await outbox.get(oldest) is None:
            in_vain.pop(oldest, None)

    async def _attend(self, outbox: Outbox[Key, Row], key: Key, after: float) -> bool:
        in_vain, clock = self._sender.in_vain, self._service.monotonic
        await asyncio.sleep(after)
        async with self._sender.lock(key):
            if (row := await outbox.get(key)) is None:
                return False
            in_vain.setdefault(key, clock())
            try:
                if await outbox.deliver(row):
                    in_vain.pop(key, None)
                else:  # a board may have got through, and only its reminder not
                    in_vain.setdefault(key, clock())
            except (StoreUnavailableError, RefusedError, BusyError) as error:
                log.warning("%s has to wait: %s", key, error)
                return False
            except Exception:
                log.exception("Unexpected error on showing %s", key)
                in_vain.pop(key, None)
                await outbox.put_off(row)
        return True
