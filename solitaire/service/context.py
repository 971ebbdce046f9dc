"""What every use case works with: the store, the clock and the worker processes."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from solitaire.service.errors import BusyError, Refusal, RefusedError
from solitaire.service.games.model import Game
from solitaire.service.instants import Instant
from solitaire.service.limits import Rate, Throttle
from solitaire.service.ports import Store, Workers
from solitaire.service.servers.model import IsMember, RightIn, all_may_post, nobody_leaves

_LONGEST_QUEUE = 8  # seconds; longer than a wait for the store, whose error says more


@dataclass
class Service:
    store: Store
    workers: Workers
    clock: Callable[[], float] = time.time
    # For rates and pauses, which must not notice when the clock is set.
    monotonic: Callable[[], float] = time.monotonic
    is_member: IsMember = nobody_leaves
    right_in: RightIn = all_may_post
    admits_guests: bool = True
    throttle: Throttle = field(default_factory=Throttle)
    # For each game that was asked for, winnable deal numbers with their plans. See `dealing`.
    spare_deals: dict[str, list[tuple[int, str]]] = field(default_factory=dict)

    _id: int = field(default_factory=lambda: secrets.randbits(53))
    _turns: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    _queues: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def turn_of(self, player_id: int) -> asyncio.Lock:
        """Held around a job that a player asked for, so that nobody fills a lane alone."""
        return self._turns.setdefault(player_id, asyncio.Lock())

    @asynccontextmanager
    async def queue_at(self, game_id: int) -> AsyncIterator[None]:
        """Held while a game is changed, so that within this process no two commands cross."""
        queue = self._queues.setdefault(game_id, asyncio.Lock())
        try:
            async with asyncio.timeout(_LONGEST_QUEUE):
                await queue.acquire()
        except TimeoutError:
            raise BusyError from None
        try:
            yield
        finally:
            queue.release()

    def now(self) -> int:
        return int(self.clock())

    def instant(self) -> Instant:
        return Instant(self.clock(), self.monotonic(), self._id)

    def spend(self, rate: Rate, player_id: int) -> None:
        self.throttle.spend(rate, player_id, self.monotonic())

    async def game(self, game_id: int) -> Game:
        if (game := await self.store.game(game_id)) is None:
            raise RefusedError(Refusal.NO_SUCH_GAME)
        return game
