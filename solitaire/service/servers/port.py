"""What servers' settings need from a database."""

from typing import Protocol

from solitaire.service.servers.model import Server


class Servers(Protocol):
    async def get(self, guild_id: int) -> Server | None: ...

    async def change(self, guild_id: int, **changes: int | str) -> None:
        """A server that had no settings gets the defaults for the others."""

    async def spend_ping(self, guild_id: int, now: int, pause: int) -> bool:
        """False if it has no role to ping, or has pinged it within the pause."""

    async def drop(self, guild_id: int) -> None: ...
