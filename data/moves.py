"""What every move needs: reading its game and its display, and its commit.

These are the statements of `queries`, handed straight to the driver and shared by all who wait.
That halves the processor time of a move at the table: see docs/performance.md.
"""

from collections import defaultdict, namedtuple
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Select

from data import codec
from data.batches import Batches
from data.connection import Express, availability
from data.feed import Feed
from data.queries import displays, games
from solitaire.service import topics
from solitaire.service.addresses import BoardId, Display
from solitaire.service.errors import ConflictError, RepeatError
from solitaire.service.games.model import Change, Game


class Moves:
    """Each may raise `DetourError`."""

    def __init__(self, express: Express, feed: Feed) -> None:
        self._express, self._feed = express, feed
        self._games = self._rows_by_game(games.GAMES)
        self._displays = self._rows_by_game(displays.DISPLAYS)
        self._commits = Batches(self._commit)

    async def game(self, game_id: int) -> Game | None:
        rows = await self._games.ask(game_id)
        return codec.game_of(rows) if rows else None

    async def display(self, board: BoardId) -> Display | None:
        found = map(codec.display_of, await self._displays.ask(board.game_id))
        return next((display for display in found if display.board == board), None)

    async def save(self, change: Change) -> None:
        await self._commits.ask(change)

    async def finish(self) -> None:
        for batches in (self._commits, self._games, self._displays):
            await batches.finish()

    def _rows_by_game(self, query: Select[*tuple[Any, ...]]) -> Batches[int, list[Any]]:
        """The query's first column is the game's id."""
        row_type = namedtuple("row_type", query.selected_columns.keys())  # type: ignore[misc]
        query = query.where(self._express.is_among_ids(query.selected_columns[0]))
        return Batches(partial(self._fetch, query, row_type))

    async def _fetch(self, query: Select[Any], row_type: Any, ids: list[int]) -> list[list[Any]]:
        with availability():
            rows = await self._express.fetch(query, ids)
        found = defaultdict(list)
        for row in rows:
            found[row[0]].append(row_type._make(row))
        return [found[game_id] for game_id in ids]

    async def _commit(self, changes: list[Change]) -> Sequence[Exception | None]:
        # In the order of their ids, so that two processes can't deadlock.
        writes = games.writes_of(sorted(changes, key=lambda change: change.game.id))
        news = {topics.game(change.game.id): change.game for change in changes}
        try:
            with self._feed.announcing(news), availability():
                await self._express.commit(writes, news)
        except (ConflictError, RepeatError) as error:
            if len(changes) == 1:
                return [error]
            return [await self._commit_alone(change) for change in changes]
        return [None] * len(changes)

    async def _commit_alone(self, change: Change) -> Exception | None:
        try:
            return (await self._commit([change]))[0]
        except Exception as error:
            return error
