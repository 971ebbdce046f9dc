"""Waiting for a change to any topic, with no polling."""

import asyncio
from collections.abc import Iterable
from contextlib import closing

from solitaire.service.context import Service
from solitaire.service.games.model import Game
from solitaire.service.ports import Changed
from solitaire.service.topics import Topic


class Watch:
    """A loop over it runs at once, and again after each change. Changes that pile up are one."""

    def __init__(self, service: Service, topics: Iterable[Topic], pause: float) -> None:
        self._service, self._topics, self._pause = service, frozenset(topics), pause
        self._changed, self._followed = Changed(), self._topics
        self._wanted = set(self._topics)
        self._timer: asyncio.TimerHandle | None = None
        self._rested_at = 0.0
        service.store.follow(self._changed, self._topics)
        self._changed.set()

    def follow(self, *topics: Topic) -> None:
        """For good. Call it before reading what they are about."""
        self._topics, self._followed = self._topics.union(topics), self._followed.union(topics)
        self._wanted.update(topics)
        self._service.store.follow(self._changed, self._followed)

    def also(self, topics: Iterable[Topic]) -> None:
        """What this round has read and found to matter too. Each round names its own."""
        self._wanted.update(topics)

    def again_in(self, seconds: float) -> None:
        """Even if nothing changes. The earliest of a round counts."""
        loop = asyncio.get_running_loop()
        if self._timer is None or loop.time() + seconds < self._timer.when():
            self._stop_the_timer()
            self._timer = loop.call_later(seconds, self._changed.set)

    def __aiter__(self) -> "Watch":
        return self

    async def __anext__(self) -> Game | None:
        """The game, if the last change was a commit to one in this process. Not to be changed."""
        changed, loop = self._changed, asyncio.get_running_loop()
        if self._wanted != self._followed:
            if self._wanted - self._followed:  # they may have changed since they were read
                changed.set()
            self._followed = frozenset(self._wanted)
            self._service.store.follow(changed, self._followed)
        self._wanted = set(self._topics)
        await changed.wait()
        if (rest := self._rested_at - loop.time()) > 0:
            await asyncio.sleep(rest)
        self._rested_at = loop.time() + self._pause
        self._stop_the_timer()
        game, changed.game = changed.game, None
        changed.clear()
        return game

    def close(self) -> None:
        self._stop_the_timer()
        self._service.store.follow(self._changed, ())

    def _stop_the_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


def watching(service: Service, *topics: Topic, pause: float = 0) -> closing[Watch]:
    """Two rounds are at least `pause` seconds apart."""
    return closing(Watch(service, topics, pause))
