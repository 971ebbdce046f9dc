"""The store on SQLite or PostgreSQL."""

from collections.abc import AsyncIterator, Collection
from contextlib import aclosing, asynccontextmanager, suppress

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from data.connection import DetourError, availability
from data.feed import Feed
from data.moves import Moves
from data.opening import database_at, prepared
from data.queries.base import News, Queries
from data.queries.dailies import DailyQueries
from data.queries.displays import DisplayQueries
from data.queries.games import GameQueries
from data.queries.guests import GuestQueries, InvitationQueries
from data.queries.installation import InstallationQueries
from data.queries.meeting import MeetingQueries
from data.queries.players import PlayerQueries
from data.queries.posts import PostQueries
from data.queries.races import RaceQueries
from data.queries.ratings import LedgerQueries, RatingQueries
from data.queries.results import ResultQueries
from data.queries.schedules import ScheduleQueries
from data.queries.seasons import CrownQueries, TitleQueries
from data.queries.servers import ServerQueries
from data.queries.sign_ins import SignInQueries
from data.queries.tournaments import TournamentQueries
from data.url import address_of
from solitaire.service.addresses import BoardId, Display, Shards
from solitaire.service.games.model import Change, Game
from solitaire.service.ports import Changed, Tables
from solitaire.service.topics import Topic


class SqlTables(Tables):
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection
        self.games = GameQueries(connection)
        self.displays = DisplayQueries(connection)
        self.races = RaceQueries(connection)
        self.tournaments = TournamentQueries(connection)
        self.players = PlayerQueries(connection)
        self.results = ResultQueries(connection)
        self.ratings = RatingQueries(connection)
        self.ledger = LedgerQueries(connection)
        self.dailies = DailyQueries(connection)
        self.posts = PostQueries(connection)
        self.schedules = ScheduleQueries(connection)
        self.titles = TitleQueries(connection)
        self.crowns = CrownQueries(connection)
        self.servers = ServerQueries(connection)
        self.sign_ins = SignInQueries(connection)
        self.invitations = InvitationQueries(connection)
        self.guests = GuestQueries(connection)
        self.meeting = MeetingQueries(connection)
        self.installation = InstallationQueries(connection)

    @property
    def news(self) -> News:
        parts = (part for part in vars(self).values() if isinstance(part, Queries))
        return {topic: game for part in parts for topic, game in part.news.items()}


class SqlStore:
    def __init__(self, url: URL) -> None:
        self._database = database_at(url)
        self._feed = Feed()
        self._moves = Moves(self._database.express, self._feed)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[SqlTables]:
        with availability():
            async with self._database.read() as connection:
                yield SqlTables(connection)

    @asynccontextmanager
    async def write(self, *, alone: bool = False) -> AsyncIterator[SqlTables]:
        news: News = {}
        with self._feed.announcing(news), availability():
            async with self._database.write(alone=alone) as connection:
                yield (tables := SqlTables(connection))
                # A deletion goes on to change the games that it has saved.
                news.update(dict.fromkeys(tables.news) if alone else tables.news)
                await self._database.notify(connection, news)

    async def game(self, game_id: int) -> Game | None:
        with suppress(DetourError):
            return await self._moves.game(game_id)
        async with self.read() as tables:
            return await tables.games.get(game_id)

    async def display(self, board: BoardId) -> Display | None:
        with suppress(DetourError):
            return await self._moves.display(board)
        async with self.read() as tables:
            return await tables.displays.get(board)

    async def save(self, change: Change) -> None:
        if not change.is_milestone:  # which has more to announce than its game
            with suppress(DetourError):
                await self._moves.save(change)
                return
        async with self.write() as tables:
            await tables.games.save(change)

    def follow(self, changed: Changed, topics: Collection[Topic]) -> None:
        if topics:
            self._database.listen(self._feed)
        self._feed.follow(changed, topics)

    async def aclose(self) -> None:
        await self._moves.finish()
        await self._database.close()


@asynccontextmanager
async def open_store(
    database_url: str, *, exclusive: bool = False, shards: Shards | None = None
) -> AsyncIterator[SqlStore]:
    """Open a database, creating or migrating it. Raises `DatabaseError` if it can't be used.

    A bot opens it `exclusive`, which keeps a second bot off an SQLite file, and names its
    `shards`, which keeps a second bot off those on PostgreSQL.
    """
    url = address_of(database_url)
    async with prepared(url, exclusive, shards), aclosing(SqlStore(url)) as store:
        yield store
