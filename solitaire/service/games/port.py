"""What games and their boards in chat need from a database."""

from collections.abc import Collection
from typing import Protocol

from solitaire.service.addresses import Address, BoardId, CaughtUp, Display, Shards
from solitaire.service.games.model import Change, Event, Game, Status


class Games(Protocol):
    async def get(self, game_id: int) -> Game | None: ...

    async def several(self, game_ids: Collection[int]) -> list[Game]: ...

    async def lock(self, game_ids: Collection[int]) -> None:
        """When writing: until the transaction ends, nobody else can save these."""

    async def hold(self, change: Change) -> None:
        """Locks its game, or raises `ConflictError` if that was written since it was read."""

    async def add(self, change: Change) -> None:
        """Raises `RepeatError` if the id is taken."""

    async def save(self, change: Change) -> None:
        """Also marks the game's displays as due, and has it announced after the commit.

        Raises `ConflictError` if the game was written since it was read, or `RepeatError`.
        """

    async def set_timer(self, owner: str, its_id: int, wake_at: int) -> None:
        """That of a "game", or of what a `Source` names. Does nothing if that has ended."""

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
    async def add(self, display: Display) -> None:
        """Keeps the one that is there, if there is one."""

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
