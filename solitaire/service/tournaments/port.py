"""What tournaments need from a database."""

from typing import Protocol

from solitaire.service.addresses import Shards
from solitaire.service.tournaments.model import Tournament


class Tournaments(Protocol):
    async def get(self, tournament_id: int, *, lock: bool = False) -> Tournament | None: ...

    async def add(self, tournament: Tournament, most: int) -> bool:
        """With its card. False if the id is taken, or if its server has so many live ones."""

    async def save(self, tournament: Tournament, now: int) -> None:
        """Also marks its card as due."""

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]: ...

    async def live(self, shards: Shards) -> list[int]: ...

    async def live_in(self, guild_id: int, channel_id: int) -> list[int]: ...

    async def of_player(self, player_id: int, *, live: bool | None = None) -> list[int]:
        """Those that they have entered or called, the oldest first."""
