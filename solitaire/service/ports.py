"""What the use cases need from a database. `data` provides it."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import AbstractAsyncContextManager
from datetime import date
from typing import Any, Protocol, TypeVar

from solitaire.service.addresses import Address, BoardId, CaughtUp, Display, Shards
from solitaire.service.dailies.lines import Trail
from solitaire.service.dailies.model import Attempt, DailyDeal, Schedule
from solitaire.service.games.model import Change, Event, Game, Source, Status
from solitaire.service.players.model import Player, Preferences, SignIn
from solitaire.service.posts.port import Posts
from solitaire.service.races.model import Race
from solitaire.service.ratings.port import Ledger, Ratings
from solitaire.service.results.model import DailyWin, Rivalry, Standing, Tally, Turnout
from solitaire.service.servers.model import Server
from solitaire.service.topics import Topic


class Games(Protocol):
    async def get(self, game_id: int) -> Game | None: ...

    async def several(self, game_ids: Collection[int]) -> list[Game]: ...

    async def lock(self, game_ids: Collection[int]) -> None:
        """When writing: until the transaction ends, nobody else can save these."""

    async def add(self, change: Change) -> None:
        """Raises `RepeatError` if the id is taken."""

    async def save(self, change: Change) -> None:
        """Also marks the game's displays as due, and has it announced after the commit.

        Raises `ConflictError` if the game was written since it was read, or `RepeatError`.
        """

    async def tell_owner(self, source: Source, now: int) -> None:
        """Its timer falls due, unless it has ended."""

    async def postpone(self, game_id: int, wake_at: int) -> None: ...

    async def event(self, game_id: int, version: int) -> Event: ...

    async def has_command(self, command_id: str) -> bool: ...

    async def log(self, game_id: int, *, positions: bool = False) -> list[Event]: ...

    async def of_player(self, player_id: int, status: Status, limit: int) -> list[Game]:
        """The last played first."""

    async def ids_of_player(self, player_id: int) -> list[int]: ...

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]: ...

    async def on_the_clock(self, shards: Shards) -> list[int]:
        """Matches and challenges that wait for a deadline or a reminder."""


class Displays(Protocol):
    async def add(self, display: Display) -> None: ...

    async def get(self, board: BoardId) -> Display | None: ...

    async def addresses(self, game_ids: Collection[int]) -> dict[BoardId, Address]: ...

    async def due(self, shards: Shards, now: int, limit: int) -> list[BoardId]: ...

    async def move(self, display: Display, address: Address) -> None: ...

    async def set_reminder(self, display: Display, message_id: int | None) -> None: ...

    async def catch_up(self, notes: Collection[CaughtUp]) -> None: ...

    async def put_off(self, display: Display, due_at: int) -> None: ...

    async def outdate(self, game_id: int, now: int) -> None:
        """Whatever it was thought to show, it needs a redraw."""

    async def make_all_due(self, shards: Shards, now: int) -> None:
        """Those that would be due later."""


class Races(Protocol):
    async def get(self, race_id: int, *, lock: bool = False) -> Race | None: ...

    async def add(self, race: Race) -> bool:
        """With its card. False if the id is taken, or if its channel has a live race."""

    async def save(self, race: Race, now: int) -> None:
        """Also marks its card as due."""

    async def set_timer(self, race_id: int, wake_at: int) -> None:
        """Does nothing to one that has ended."""

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]: ...

    async def live(self, shards: Shards) -> list[int]: ...

    async def live_in(self, channel_id: int) -> int | None: ...

    async def live_of(self, player_id: int) -> list[int]: ...

    async def drop_own(self, player_id: int) -> list[Address]:
        """Deletes the races in which no other person is. Returns where their cards were."""


class Players(Protocol):
    async def preferences(self, player_id: int) -> Preferences: ...

    async def set_preferences(self, player_id: int, preferences: Preferences) -> None: ...

    async def rows(self, player_id: int) -> dict[str, list[dict[str, Any]]]:
        """By table, every row about a player outside games and their logs."""

    async def erase(self, player_id: int) -> None:
        """Deletes all that is theirs alone, and takes their name and id off their matches."""


class Results(Protocol):
    async def meet(self, player_id: int, key: str) -> bool:
        """Starts a tally. True if the player had none for this game."""

    async def knows_deal(self, player_id: int, key: str, deal: str) -> bool: ...

    async def learn_deal(self, player_id: int, key: str, deal: str) -> bool:
        """True if the player did not know it yet."""

    async def add_tally(self, player_id: int, tally: Tally) -> None: ...

    async def take_from_tally(self, player_id: int, tally: Tally) -> None:
        """Its `best_home` is the one that stands from now on."""

    async def tallies(self, player_id: int) -> list[Tally]: ...

    async def enrol(self, guild_id: int, player: Player) -> None:
        """Notes the player's name in this server, and locks their row."""

    async def set_present(
        self, guild_id: int, player_ids: Collection[int], present: bool
    ) -> list[int]:
        """Those who are not are left out of the server's tables. Returns for whom it is news."""

    async def remove_results(self, guild_id: int, player_id: int) -> None: ...

    async def add_rivalry(self, guild_id: int, player_id: int, rivalry: Rivalry) -> None: ...

    async def take_from_rivalry(self, guild_id: int, player_id: int, rivalry: Rivalry) -> None: ...

    async def rivalries(self, player_id: int, limit: int, known_in: int | None) -> list[Rivalry]:
        """Added up over all places. With `known_in`, only against those whom that server knows."""

    async def enter(self, guild_id: int, key: str, period: str, player_id: int) -> bool:
        """Starts a standing. True if the player had none there."""

    async def entered_in(self, key: str, period: str, player_id: int) -> list[int]:
        """The servers in which the player has that standing."""

    async def add_standing(self, guild_id: int, key: str, period: str, add: Standing) -> None: ...

    async def daily_wins(self, guild_id: int, player_id: int, limit: int) -> list[DailyWin]:
        """The latest first."""

    async def drop_daily_win(self, guild_id: int, player_id: int, key: str, day: date) -> bool:
        """Takes it out of the day's, the week's and all time's standings, if it is in them."""

    async def standings(
        self, guild_id: int, key: str, period: str, limit: int, player_id: int | None = None
    ) -> list[Standing]:
        """Winners only, best first."""

    async def turnout(self, guild_id: int, key: str, period: str) -> Turnout: ...

    async def ahead_of(self, guild_id: int, key: str, period: str, attempt: Attempt) -> int:
        """How many of a day's standings are better than this win."""

    async def days_won(self, guild_id: int, last: date, limit: int) -> list[date]:
        """Of the `limit` days up to `last`, those on which someone in the server won a daily."""


class Dailies(Protocol):
    async def get(self, key: str, day: date) -> DailyDeal | None: ...

    async def add(self, daily: DailyDeal) -> None:
        """Keeps the one that is there, if there is one."""

    async def attempt(self, player_id: int, key: str, day: date) -> Attempt | None:
        """Locks the row when writing."""

    async def add_attempt(self, player_id: int, attempt: Attempt) -> None:
        """Raises `ConflictError` if the player has one."""

    async def save_attempt(self, player_id: int, attempt: Attempt) -> None: ...

    async def attempts(self, player_id: int) -> list[Attempt]: ...

    async def ahead_of(self, attempt: Attempt) -> tuple[int, int]:
        """How many attempts at that deal are better than this win, and how many there are."""

    async def was_walked(self, trail: Trail, game_id: int) -> bool:
        """Whether another game's attempt, finished or not, has gone this way before."""

    async def drop_visits(self, before: int) -> None: ...

    async def drop_stand_ins(self, before: date) -> None:
        """Deletes attempts that are under an id which no player has."""

    async def set_reminder(self, player_id: int, due_at: int | None) -> None:
        """One that is there keeps its time. None deletes it."""

    async def reminders_due(self, now: int, limit: int) -> list[int]: ...

    async def move_reminders(self, player_ids: Collection[int], due_by: int, to: int) -> list[int]:
        """Only those that are still due by then. Returns whose they are."""


class Schedules(Protocol):
    async def get(self, guild_id: int) -> Schedule | None: ...

    async def put(self, schedule: Schedule) -> None: ...

    async def replace(self, old: Schedule, new: Schedule) -> bool:
        """False, and no change, if the stored one is no longer `old`."""

    async def drop(self, guild_id: int) -> None: ...

    async def due(self, shards: Shards, now: int, limit: int) -> list[Schedule]: ...

    async def make_all_due(self, shards: Shards, now: int) -> None:
        """Those that would be due later."""


class Servers(Protocol):
    async def get(self, guild_id: int) -> Server | None: ...

    async def change(self, guild_id: int, **changes: bool | str) -> None:
        """A server that had no settings gets the defaults for the others."""

    async def drop(self, guild_id: int) -> None: ...


class SignIns(Protocol):
    async def add(
        self, digest: str, sign_in: SignIn, is_link: bool, expires_at: int, kept: int
    ) -> None:
        """Of the player's links, or sessions, only the newest `kept` stay."""

    async def take_link(self, digest: str, now: int) -> SignIn | None:
        """Deletes it."""

    async def session(self, digest: str, now: int) -> SignIn | None: ...

    async def take_links(self, player_id: int, activity: str, now: int) -> SignIn | None: ...

    async def holding(self, digests: Collection[str], now: int) -> set[str]:
        """Those that are stored and have not expired."""

    async def drop(self, digest: str) -> None: ...

    async def drop_all(self, player_id: int) -> None: ...

    async def drop_expired(self, now: int) -> None: ...


class Installation(Protocol):
    async def get(self, key: str) -> str | None: ...

    async def put(self, key: str, value: str) -> None: ...

    async def keep(self, key: str, value: str) -> str:
        """Stores the value unless there is one, and returns the one that stands."""

    async def heartbeats(self) -> dict[tuple[int, int], int]:
        """By shard count and shard id, when that shard was last known to be up."""

    async def beat(self, shards: Shards, now: int) -> None: ...


class Tables(Protocol):
    @property
    def games(self) -> Games: ...
    @property
    def displays(self) -> Displays: ...
    @property
    def races(self) -> Races: ...
    @property
    def players(self) -> Players: ...
    @property
    def results(self) -> Results: ...
    @property
    def ratings(self) -> Ratings: ...
    @property
    def ledger(self) -> Ledger: ...
    @property
    def dailies(self) -> Dailies: ...
    @property
    def posts(self) -> Posts: ...
    @property
    def schedules(self) -> Schedules: ...
    @property
    def servers(self) -> Servers: ...
    @property
    def sign_ins(self) -> SignIns: ...
    @property
    def installation(self) -> Installation: ...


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
