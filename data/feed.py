"""Telling those who watch a topic in this process that it has changed."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from solitaire.service.games.model import Game
from solitaire.service.ports import Changed
from solitaire.service.topics import Topic


class Feed:
    def __init__(self) -> None:
        self._watchers: dict[Topic, set[Changed]] = {}

    @property
    def followed(self) -> list[Topic]:
        return list(self._watchers)

    def follow(self, changed: Changed, topics: Collection[Topic]) -> None:
        """An event, not a queue: however far a watcher lags, it fetches only the newest view."""
        for topic in changed.topics:
            self._watchers[topic].remove(changed)
            if not self._watchers[topic]:
                del self._watchers[topic]
        changed.topics = topics
        for topic in topics:
            self._watchers.setdefault(topic, set()).add(changed)

    def announce(self, topic: Topic, game: Game | None = None) -> None:
        for changed in self._watchers.get(topic, ()):
            changed.game = game
            changed.set()

    @contextmanager
    def announcing(self, news: Mapping[Topic, Game | None]) -> Iterator[None]:
        """Around a commit. One that fails or is cancelled may have gone through all the same."""
        is_sure = False
        try:
            yield
            is_sure = True
        finally:
            for topic, game in news.items():
                self.announce(topic, game if is_sure else None)
