"""What races need from a database."""

from typing import Protocol

from solitaire.service.addresses import Address, Shards
from solitaire.service.races.model import Race


class Races(Protocol):
    async def get(self, race_id: int, *, lock: bool = False) -> Race | None: ...

    async def add(self, race: Race) -> bool:
        """With its card. False if the id is taken, or if its channel has a live race."""

    async def save(self, race: Race, now: int) -> None:
        """Also marks its card as due."""

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]: ...

    async def live(self, shards: Shards) -> list[int]: ...

    async def live_in(self, channel_id: int) -> int | None: ...

    async def live_of(self, player_id: int) -> list[int]: ...

    async def drop_own(self, player_id: int) -> list[Address]:
        """Deletes the races in which no other person is. Returns where their cards were."""
