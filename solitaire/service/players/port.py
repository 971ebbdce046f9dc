"""What players and their sign-ins need from a database."""

from collections.abc import Collection
from typing import Any, Protocol

from solitaire.service.players.model import Preferences, SignIn


class Players(Protocol):
    async def preferences(self, player_id: int) -> Preferences: ...

    async def set_preferences(self, player_id: int, preferences: Preferences) -> None: ...

    async def rows(self, player_id: int) -> dict[str, list[dict[str, Any]]]:
        """By table, every row about a player outside games and their logs."""

    async def erase(self, player_id: int) -> None:
        """Deletes all that is theirs alone, and takes their name and id off their matches."""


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

    async def extend(self, digest: str, now: int, expires_at: int) -> None:
        """A session that has not expired."""

    async def drop(self, digest: str) -> None: ...

    async def drop_all(self, player_id: int) -> None: ...

    async def drop_expired(self, now: int) -> None: ...
