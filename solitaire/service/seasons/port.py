"""What seasons need from a database."""

from collections.abc import Mapping
from datetime import date
from typing import Protocol

from solitaire.service.addresses import Shards
from solitaire.service.seasons.model import Crown, Prize, Title


class Titles(Protocol):
    async def set_winners(
        self, guild_id: int, prize: Prize, wins: Mapping[int, int], at: int
    ) -> None:
        """By player, in place of any others. Also has the champion role looked at."""

    async def listed(
        self,
        guild_id: int,
        limit: int,
        skip: int = 0,
        *,
        player_id: int | None = None,
        prize: Prize | None = None,
    ) -> list[Title]:
        """Of those who are present, the newest first."""

    async def drop_of(self, guild_id: int, player_id: int) -> list[Prize]: ...

    async def holds(self, guild_id: int, prize: Prize, player_id: int) -> bool: ...

    async def count_month_at(self, guild_id: int, month: date, due_at: int) -> None: ...

    async def months_due(self, shards: Shards, now: int, limit: int) -> list[tuple[int, date]]: ...

    async def take_month(self, guild_id: int, month: date) -> bool:
        """False if it waits to be counted no longer."""


class Crowns(Protocol):
    async def look_at(self, guild_id: int, due_at: int) -> None: ...

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]: ...

    async def take(self, guild_id: int, now: int, until: int) -> Crown | None:
        """If it is due. Nobody else gets it before `until`."""

    async def rest(self, crown: Crown, until: int | None) -> None:
        """Does nothing if it was made due again meanwhile."""

    async def note_holder(self, guild_id: int, player: int, role: int, holds: bool) -> None: ...

    async def drop_unknown_holders(self, guild_id: int) -> None:
        """Those who have deleted their data."""
