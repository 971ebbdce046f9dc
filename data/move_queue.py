"""One commit for the moves that have queued up, as SQLite waits for the disk at each."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from solitaire.service.errors import ConflictError, RepeatError
from solitaire.service.games.model import Change
from solitaire.service.ports import Tables

# A commit takes the processor as long for one move as for ten, so in a rush more are waited for.
_GATHER_SECONDS = 0.02


class _Move(NamedTuple):
    change: Change
    saved: asyncio.Future[None]


class MoveQueue:
    def __init__(self, write: Callable[[], AbstractAsyncContextManager[Tables]]) -> None:
        self._write = write
        self._queued: list[_Move] = []
        self._committer: asyncio.Task[None] | None = None

    async def save(self, change: Change) -> None:
        saved = asyncio.get_running_loop().create_future()
        self._queued.append(_Move(change, saved))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_queued())
        await saved

    async def finish(self) -> None:
        if self._committer:
            await self._committer

    async def _commit_queued(self) -> None:
        while self._queued:
            moves, self._queued = self._queued, []
            for move, error in zip(moves, await self._commit(moves), strict=True):
                if move.saved.cancelled():
                    continue
                if error:
                    move.saved.set_exception(error)
                else:
                    move.saved.set_result(None)
            if self._queued:
                await asyncio.sleep(_GATHER_SECONDS)

    async def _commit(self, moves: list[_Move]) -> Sequence[Exception | None]:
        try:
            async with self._write() as tables:
                await tables.games.save(*(move.change for move in moves))
        except Exception as error:
            if isinstance(error, ConflictError | RepeatError) and len(moves) > 1:
                return [(await self._commit([move]))[0] for move in moves]
            return [error] * len(moves)
        return [None] * len(moves)
