"""What links and guests need from a database."""

from typing import Protocol

from solitaire.service.guests.model import Invitation, State


class Invitations(Protocol):
    async def add(self, invitation: Invitation) -> None:
        """Unless it is there."""

    async def get(self, digest: str) -> Invitation | None: ...

    async def of_host(self, player_id: int) -> list[Invitation]:
        """The oldest first."""

    async def open_in_all(self, now: int) -> int: ...

    async def close(self, invitation: Invitation, state: State) -> bool:
        """False if it was used or withdrawn first."""

    async def drop_older(self, made_at: int) -> None: ...


class Guests(Protocol):
    async def add(self, guest_id: int, wake_at: int) -> None: ...

    async def count(self) -> int: ...

    async def due(self, now: int, limit: int) -> list[int]: ...
