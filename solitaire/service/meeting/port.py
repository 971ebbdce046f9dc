"""What meeting needs from the store."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from solitaire.service import topics
from solitaire.service.players.model import Player
from solitaire.service.topics import Topic


class Present(NamedTuple):
    guild_id: int
    player_id: int
    name: str
    listed: bool  # in that server, by their own choice
    activity: str | None

    @property
    def topics(self) -> list[Topic]:
        in_server = [topics.server(self.guild_id)] if self.listed else []
        return [*in_server, topics.activity(self.activity)] if self.activity else in_server


class Meeting(Protocol):
    async def report(self, process: int, people: Collection[Present], until: int) -> None:
        """These, and no others, are at that process's table."""

    async def drop_expired(self, now: int) -> None: ...

    async def listed(self, guild_id: int, now: int) -> list[Player]: ...

    async def in_activity(self, activity: str, now: int) -> list[Player]: ...

    async def lock(self, key: int) -> None:
        """When writing: until the transaction ends, nobody else gets the lock of this key."""

    async def matches(self, guild_id: int, status: str, limit: int) -> list[int]:
        """Those that are "invited" or "running" in a channel, the newest first."""

    async def races(self, guild_id: int) -> list[int]:
        """Those that are live in a channel."""
