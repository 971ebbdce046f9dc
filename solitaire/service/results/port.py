"""What results need from a database."""

from collections.abc import Collection
from datetime import date
from typing import Protocol

from solitaire.service.dailies.model import Attempt
from solitaire.service.players.model import Player
from solitaire.service.results.model import DailyWin, Rivalry, Standing, Tally, Turnout


class Results(Protocol):
    async def meet(self, player_id: int, key: str) -> bool:
        """Starts a tally. True if the player had none for this game."""

    async def knows_deal(self, player_id: int, key: str, deal: str) -> bool: ...

    async def learn_deal(self, player_id: int, key: str, deal: str) -> bool:
        """True if the player did not know it yet."""

    async def add_tally(self, player_id: int, tally: Tally) -> None: ...

    async def take_from_tally(self, player_id: int, tally: Tally) -> None:
        """Its `best_home` is the one that stands from now on."""

    async def tallies(self, player_id: int) -> list[Tally]: ...

    async def enrol(self, guild_id: int, player: Player) -> None:
        """Notes the player's name in this server, and locks their row."""

    async def set_present(
        self, guild_id: int, player_ids: Collection[int], present: bool
    ) -> list[int]:
        """Those who are not are left out of the server's tables. Returns for whom it is news."""

    async def remove_results(self, guild_id: int, player_id: int) -> None: ...

    async def add_rivalry(self, guild_id: int, player_id: int, rivalry: Rivalry) -> None: ...

    async def take_from_rivalry(self, guild_id: int, player_id: int, rivalry: Rivalry) -> None: ...

    async def rivalries(self, player_id: int, limit: int, known_in: int | None) -> list[Rivalry]:
        """Added up over all places. With `known_in`, only against those whom that server knows."""

    async def enter(self, guild_id: int, key: str, period: str, player_id: int) -> bool:
        """Starts a standing. True if the player had none there."""

    async def entered_in(self, key: str, period: str, player_id: int) -> list[int]:
        """The servers in which the player has that standing."""

    async def add_standing(self, guild_id: int, key: str, period: str, add: Standing) -> None: ...

    async def daily_wins(self, guild_id: int, player_id: int, limit: int) -> list[DailyWin]:
        """The latest first."""

    async def drop_daily_win(self, guild_id: int, player_id: int, key: str, day: date) -> bool:
        """Takes it out of the standings of every period, if it is in them."""

    async def standings(
        self, guild_id: int, key: str, period: str, limit: int, player_id: int | None = None
    ) -> list[Standing]:
        """Winners only, best first."""

    async def turnout(self, guild_id: int, key: str, period: str) -> Turnout: ...

    async def ahead_of(self, guild_id: int, key: str, period: str, attempt: Attempt) -> int:
        """How many of a day's standings are better than this win."""

    async def days_won(self, guild_id: int, last: date, limit: int) -> list[date]:
        """Of the `limit` days up to `last`, those on which someone in the server won a daily."""
