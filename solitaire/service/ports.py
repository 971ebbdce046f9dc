"""The store, with each feature's port, and the workers. `data` and `bot.host` provide them."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeVar

from solitaire.service.addresses import BoardId, Display, Shards
from solitaire.service.dailies.port import Dailies, Schedules
from solitaire.service.games.model import Change, Game
from solitaire.service.games.port import Displays, Games
from solitaire.service.guests.port import Guests, Invitations
from solitaire.service.meeting.port import Meeting
from solitaire.service.players.port import Players, SignIns
from solitaire.service.posts.port import Posts
from solitaire.service.races.port import Races
from solitaire.service.ratings.port import Ledger, Ratings
from solitaire.service.results.port import Results
from solitaire.service.seasons.port import Crowns, Titles
from solitaire.service.servers.port import Servers
from solitaire.service.topics import Topic
from solitaire.service.tournaments.port import Tournaments


class Installation(Protocol):
    async def get(self, key: str) -> str | None: ...

    async def put(self, key: str, value: str) -> None: ...

    async def keep(self, key: str, value: str) -> str:
        """Stores the value unless there is one, and returns the one that stands."""

    async def heartbeats(self) -> dict[tuple[int, int], int]:
        """By shard count and shard id, when that shard was last known to be up."""

    async def beat(self, shards: Shards, now: int) -> None: ...


class Tables:
    games: Games
    displays: Displays
    races: Races
    tournaments: Tournaments
    players: Players
    results: Results
    ratings: Ratings
    ledger: Ledger
    dailies: Dailies
    posts: Posts
    schedules: Schedules
    servers: Servers
    titles: Titles
    crowns: Crowns
    sign_ins: SignIns
    invitations: Invitations
    guests: Guests
    meeting: Meeting
    installation: Installation


class Changed(asyncio.Event):
    topics: Collection[Topic] = ()
    game: Game | None = None  # as committed, if that was in this process. Not to be changed


class Store(Protocol):
    """Each may raise `StoreUnavailableError`. None may be used inside another."""

    def read(self) -> AbstractAsyncContextManager[Tables]: ...

    def write(self, *, alone: bool = False) -> AbstractAsyncContextManager[Tables]:
        """One transaction, on disk when the block ends. While one runs `alone`, no other does."""

    async def game(self, game_id: int) -> Game | None:
        """`Games.get` outside a transaction. Those that queue up share a query."""

    async def display(self, board: BoardId) -> Display | None:
        """`Displays.get`, likewise."""

    async def save(self, change: Change) -> None:
        """`Games.save` outside a transaction. Those that queue up may share a commit."""

    def follow(self, changed: Changed, topics: Collection[Topic]) -> None:
        """From now on it is set after commits to just these, in any process. See `watching`."""


T = TypeVar("T")


class Lane(Protocol):
    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """Off the event loop. May raise `BusyError` or `WorkerFailedError`."""


class Workers(Protocol):
    """Lanes, so that neither a long search nor a replay holds up anyone's move."""

    @property
    def quick(self) -> Lane:
        """What takes milliseconds: boards, the computer's turns, and hints from a known line."""

    @property
    def search(self) -> Lane:
        """Other hints, and winnable deals."""

    @property
    def slow(self) -> Lane:
        """Daily deals and replays."""

    @property
    def posters(self) -> Lane:
        """Full-colour pictures: results, daily cards, calendars and rules."""
