"""What dailies need from a database."""

from datetime import date
from typing import Protocol

from solitaire.service.addresses import Shards
from solitaire.service.dailies.lines import Trail
from solitaire.service.dailies.model import Attempt, DailyDeal, Schedule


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

    async def move_reminder(self, player_id: int, due_by: int, to: int) -> bool:
        """False, and no change, unless it is still due by then."""


class Schedules(Protocol):
    async def get(self, guild_id: int) -> Schedule | None: ...

    async def put(self, schedule: Schedule) -> None: ...

    async def replace(self, old: Schedule, new: Schedule) -> bool:
        """False, and no change, if the stored one is no longer `old`."""

    async def drop(self, guild_id: int) -> None: ...

    async def due(self, shards: Shards, now: int, limit: int) -> list[Schedule]: ...

    async def make_all_due(self, shards: Shards, now: int) -> None:
        """Those that would be due later."""
