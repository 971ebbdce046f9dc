"""The rows of the games in play, which spare a move its trip to the database's thread.

They are true only while nobody else writes, so only a bot with its SQLite file to itself has any.
A save checks the stored revision all the same.
"""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any


class _Reading:
    """Holds a row's place. If a write takes it away, what is being read may be out of date."""


class RecentRows:
    def __init__(self, most: int) -> None:
        self._rows: OrderedDict[int, Any] = OrderedDict()
        self._most = most

    async def get(self, game_id: int, read: Callable[[int], Awaitable[Any]]) -> Any:
        rows = self._rows
        if (row := rows.get(game_id)) and not isinstance(row, _Reading):
            rows.move_to_end(game_id)
            return row
        rows[game_id] = reading = _Reading()
        if len(rows) > self._most:
            rows.popitem(last=False)
        row = await read(game_id)
        if rows.get(game_id) is reading:
            rows[game_id] = row
        return row

    def update(self, game_id: int, columns: Mapping[str, Any]) -> None:
        row = self._rows.pop(game_id, None)
        # Whoever takes the second seat brings preferences that the row does not have.
        if row and not isinstance(row, _Reading) and row.player1 == columns["player1"]:
            self._rows[game_id] = row._replace(**columns)

    def forget(self, game_ids: Iterable[int]) -> None:
        for game_id in game_ids:
            self._rows.pop(game_id, None)

    def forget_all(self) -> None:
        self._rows.clear()
