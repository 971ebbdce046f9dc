"""What every use case works with: the store, the clock and the worker processes."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self
from weakref import WeakValueDictionary

from bot.host.workers import SolverPool
from solitaire.service.errors import RefusedError
from solitaire.service.games.model import Game
from solitaire.service.limits import Rate, Throttle
from solitaire.service.ports import Store


class Workers:
    """Three lanes, so that neither a long search nor a replay holds up anyone's move."""

    def __init__(self, searches: int = 1) -> None:
        # What takes milliseconds: boards, the computer's turns, and hints from a known line.
        self.quick = SolverPool(queue=1000, urgent=True)
        self.search = SolverPool(searches)  # other hints, and winnable deals
        self.slow = SolverPool()  # daily deals and replays
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def turn_of(self, player_id: int) -> asyncio.Lock:
        """Held around a job that a player asked for, so that nobody fills a lane alone."""
        return self._turns.setdefault(player_id, asyncio.Lock())

    def warm(self) -> None:
        self.quick.warm()
        self.search.warm()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for pool in (self.quick, self.search, self.slow):
            pool.close()


@dataclass
class Service:
    store: Store
    workers: Workers
    clock: Callable[[], float] = time.time
    throttle: Throttle = field(default_factory=Throttle)
    # For each game that was asked for, winnable deal numbers with their plans. See `dealing`.
    spare_deals: dict[str, list[tuple[int, str]]] = field(default_factory=dict)

    def now(self) -> int:
        return int(self.clock())

    def spend(self, rate: Rate, player_id: int) -> None:
        self.throttle.spend(rate, player_id, self.now())

    async def game(self, game_id: int) -> Game:
        game = await self.store.game(game_id)
        if game is None:
            raise RefusedError("That game is no longer stored. `/play` starts a new one")
        return game
