"""Telling those who watch a game in this process that it has a new commit."""

from collections.abc import Iterator
from contextlib import contextmanager

from solitaire.service.games.model import Game
from solitaire.service.ports import Changed


class Feed:
    def __init__(self) -> None:
        self._watchers: dict[int, set[Changed]] = {}

    @property
    def followed(self) -> list[int]:
        return list(self._watchers)

    @contextmanager
    def follow(self, game_id: int) -> Iterator[Changed]:
        """An event, not a queue: however far a watcher lags, it fetches only the newest view."""
        changed = Changed()
        watchers = self._watchers.setdefault(game_id, set())
        watchers.add(changed)
        try:
            yield changed
        finally:
            watchers.remove(changed)
            if not watchers:
                del self._watchers[game_id]

    def announce(self, game_id: int, game: Game | None = None) -> None:
        """Also for a version that a watcher has: an offer to count changes the view alone."""
        for changed in self._watchers.get(game_id, ()):
            changed.game = game
            changed.set()
