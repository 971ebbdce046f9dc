"""What ratings need from a database."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from solitaire.service.ratings.model import Finish, Pool, Rating, Result, Skill


class Ratings(Protocol):
    async def get(self, guild_id: int, pool: Pool, player_id: int) -> Rating | None: ...

    async def best(self, guild_id: int, pool: Pool, limit: int) -> list[Rating]:
        """Of those who are present. Provisional ones come last."""

    async def save(self, guild_id: int, pool: Pool, rating: Rating) -> None:
        """Deletes one that has no result left."""

    async def set_skills(self, guild_id: int, pool: Pool, skills: Mapping[int, Skill]) -> None: ...

    async def lock(self, guild_id: int, player_ids: Collection[int]) -> None:
        """Until the transaction ends, nobody else rates these players in this server."""

    async def remove(self, guild_id: int, player_id: int) -> None:
        """Deletes their ratings there, and detaches their finishes."""


class Ledger(Protocol):
    async def add(self, result: Result, finishes: Sequence[Finish], /, *, short: bool) -> None: ...

    async def drop(self, result: Result) -> None: ...

    async def get(self, pool: Pool, result_id: int) -> tuple[Result, list[Finish]] | None: ...

    async def of_player(self, guild_id: int, player_id: int, limit: int) -> list[Result]:
        """The latest first, without those that they are detached from."""

    async def rated_after(self, result: Result) -> dict[int, list[Finish]]:
        """The rated finishes of each later result of its pool and server, the oldest first."""

    async def stamp(self, guild_id: int, pool: Pool) -> tuple[int, ...]:
        """Changes with whatever is added, dropped or detached there."""

    async def set_befores(self, pool: Pool, skills: Mapping[tuple[int, int], Skill]) -> None:
        """By result and seat."""

    async def rivals(self, guild_id: int, pool: Pool, player_id: int) -> int:
        """How many people they were rated against. All who are deleted count as one."""

    async def met_in_short_game(
        self, guild_id: int, player_ids: Collection[int], after: int
    ) -> bool:
        """Whether any two of these were rated in one since then."""

    async def best_home(self, pool: Pool, player_id: int) -> int:
        """In any place."""
