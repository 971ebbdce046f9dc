"""What differs between a cup and a Swiss: how a round's games are made, stopped and read."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable

from solitaire.service.context import Service
from solitaire.service.ports import Tables
from solitaire.service.tournaments.model import Fixture, Tournament

Begin = Callable[[Tables], Awaitable[list[Fixture]]]  # makes a round's games


class Format(ABC):
    """A game's last commit locks its owner, so none is written while the tournament is locked."""

    def __init__(self, service: Service, tournament: Tournament) -> None:
        self.service, self.tournament = service, tournament

    @property
    @abstractmethod
    def rounds(self) -> int:
        """How many it is to have, with those who are in it now."""

    @property
    @abstractmethod
    def round_seconds(self) -> int: ...

    @abstractmethod
    async def prepare(self, field: list[int]) -> Begin | None:
        """All that is slow about the next round, for these entrants, the best first.

        None if they can't be paired.
        """

    @abstractmethod
    async def stop(self, fixture_id: int) -> None:
        """Have it counted as it stands. Safe to do twice."""

    @abstractmethod
    async def resign(self, fixture_id: int, player_id: int) -> None:
        """Safe to do twice."""

    @abstractmethod
    async def collect(self, tables: Tables, fixtures: list[Fixture]) -> None:
        """Note the result of each that has ended. One that was deleted is void."""

    def is_overdue(self, now: int) -> bool:
        """Whether the round's games have to be stopped."""
        return self.tournament.particulars.ending == "early"

    def next_id(self, number: int) -> int:
        return self.tournament.id_for(len(self.tournament.rounds), number)
