"""One trip to the database for all the callers who have queued up during the last one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Wish = TypeVar("Wish")
Answer = TypeVar("Answer")


class Batches(Generic[Wish, Answer]):
    def __init__(
        self, serve: Callable[[list[Wish]], Awaitable[Sequence[Answer | Exception]]]
    ) -> None:
        self._serve = serve
        self._queued: list[tuple[Wish, asyncio.Future[Answer]]] = []
        self._serving: asyncio.Task[None] | None = None

    async def ask(self, wish: Wish) -> Answer:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._queued.append((wish, answer))
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve_queued())
        return await answer

    async def finish(self) -> None:
        if self._serving:
            await self._serving

    async def _serve_queued(self) -> None:
        while self._queued:
            batch, self._queued = self._queued, []
            try:
                outcomes = await self._serve([wish for wish, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)
