"""What differs between kinds of game. The core asks here, and each kind answers in its folder."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar, NamedTuple, cast

from solitaire.rules.deals import Deal
from solitaire.rules.position import Position
from solitaire.rules.view import Played
from solitaire.rules.violations import Reason
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import commands
from solitaire.service.games.model import (
    Change,
    Clock,
    End,
    Game,
    GivenHint,
    Outcome,
    Part,
    Seen,
    Status,
    Where,
)
from solitaire.service.instants import Instant
from solitaire.service.players.model import Player
from solitaire.service.ports import Tables

Lacking = Mapping[type[commands.Command], Refusal]


class Recorded(NamedTuple):
    """One record's worth of a game."""

    deal: Deal
    head: int
    end: End | None
    winner: int | None
    notes: Mapping[str, object]


class Elapsed(NamedTuple):
    seconds: int
    runs_for: int | None  # more seconds, unless something happens. None if it never stops


class Kind(Part, ABC):
    """The defaults are those of a game that one person plays at leisure."""

    lacking: ClassVar[Lacking] = {commands.Count: Refusal.NOTHING_TO_COUNT}
    aids: ClassVar[tuple[str, ...]] = ()  # offers that leave it as it is, while it is played
    sequel: ClassVar[str | None] = None  # the offer that leads on from its result
    deals_anew: ClassVar[bool] = False  # its player may want another solo game at any moment
    way_out: ClassVar[str] = "resign"  # the offer that gives it up
    has_review: ClassVar[bool] = True
    has_onlookers: ClassVar[bool] = False  # from its server, though its boards are private
    has_own_boards: ClassVar[bool] = False  # in chat, each seat
    stays_in_channel: ClassVar[bool] = False
    draw_ends_turn: ClassVar[bool] = False
    # Against quick players in another process, a command could lose every try at committing.
    queues_on_its_row: ClassVar[bool] = False

    # What it allows

    def lacks(self, command: type[commands.Command], game: Seen) -> Refusal | None:
        """Why the game has no such command, if it has none."""
        return self.lacking.get(command)

    def further_offers(self, players: Sequence[Player]) -> list[str]:
        """With its result, beside the sequel."""
        return []

    def may_count(self, game: Seen) -> bool:
        return True

    def may_undo(self, played: Sequence[Played]) -> bool:
        return True

    def why_secret(self, status: Status, now: int) -> Reason | None:
        """Why its hidden cards can't be shown yet."""
        return None

    def stops_rows(self, now: int) -> bool:
        """Whether a typed row stops at a card never seen, lest a known line be pasted."""
        return False

    def oldest_version(self, game: Game, seat: int) -> int:
        """A command that was given on an earlier one is stale."""
        return game.version

    def check_may_act(self, game: Game, seat: int, *, on_turn: bool) -> None:
        """Raises the refusal, if there is one."""

    def check_turn_length(self) -> None:
        """Before any action that does not end the turn."""

    # How it is seen

    @property
    def deal_name(self) -> str | None:
        """What its deal can be asked for again by."""
        return None

    @property
    def par(self) -> int | None:
        """The card moves that its result was measured against."""
        return None

    @property
    def grade(self) -> str:
        """How hard its deal is, if that is known."""
        return ""

    def elapsed(self, dealt_at: int, now: int) -> Elapsed | None:
        """The time that it has taken, if that is kept."""
        return None

    @property
    def family(self) -> str:
        """Its name in the copy of a player's data."""
        return self.key

    @property
    def computer_level(self) -> str:
        return ""

    @property
    def period(self) -> tuple[float, int] | None:
        """Its start and end, if those are set for it."""
        return None

    @property
    def next_id(self) -> int | None:
        """Of the latest game that was offered as its sequel."""
        return None

    def seen_from(self, position: Position, seat: int) -> Position:
        return position

    def opened_in(self, seat: int) -> Where | None:
        """Where the seat's player last opened it, if it keeps track."""
        return None

    def clock(self, game: Game) -> Clock | None:
        return None

    def is_void(self, outcome: Outcome) -> bool:
        return False

    def keep(self, recent: tuple[Played, ...], played: Sequence[Played]) -> tuple[Played, ...]:
        """The moves to store for telling, after these new ones."""
        return tuple(played)

    def news(self, recent: tuple[Played, ...], seat: int) -> tuple[Played, ...]:
        """Those of them that the seat has yet to be told."""
        return recent

    def recorded(self, game: Game) -> list[Recorded]:
        outcome = game.details.outcome
        end, winner = (outcome.end, outcome.winner) if outcome else (None, None)
        return [Recorded(game.deal, game.details.line.head, end, winner, self.record_notes)]

    @property
    def record_notes(self) -> Mapping[str, object]:
        return {}

    # As it is played

    async def answer(
        self, service: Service, change: Change, actor: Player, command: commands.Answer
    ) -> None:
        raise RefusedError(Refusal.NOT_A_MATCH)

    def arrive(self, change: Change, seat: int, where: Where) -> None:
        """The seat's player has opened the game."""

    @contextmanager
    def acting(self, change: Change, seat: int) -> Iterator[None]:
        """Around what the seat does with its cards."""
        yield

    async def own_hint(self, service: Service, game: Game) -> GivenHint | None:
        """If its hints are not the solver's."""
        return None

    def acted(self, change: Change, seat: int, instant: Instant, where: Where | None) -> None:
        """After any command of the seat's."""

    def switch_time(self, now: int, *, runs: bool) -> bool:
        """Its player has looked away, or is back. False if that makes no difference."""
        return False

    def dealt(self, change: Change) -> None:
        """A line has begun."""

    def stepped(self, change: Change, before: Position, played: Sequence[Played]) -> None:
        """A step has been added to the line, and stands."""

    def go_on(self, change: Change) -> None:
        """Whatever follows a deal or a player's step by itself, in the same commit."""

    async def respond(self, service: Service, game: Game) -> Game:
        """Whatever follows a commit by itself."""
        return game

    # While nobody plays

    def falls_due_at(self, game: Game) -> int | None:
        """When a game that is offered or under way changes by itself."""
        return None

    def expire(self, change: Change) -> None:
        """That time has come."""
        change.effect = "none"

    async def wake(self, service: Service, game: Game) -> None:
        """After its timer, outside the game's queue."""
        await self.respond(service, game)

    def lose_channel(self, change: Change) -> None:
        """The channel of its board is gone."""

    def abandon(self, change: Change, seat: int) -> None:
        """The seat's player is deleting their data."""

    # How it ends

    @abstractmethod
    def resign(self, change: Change, seat: int) -> None: ...

    def count(self, change: Change, seat: int) -> None:
        raise RefusedError(Refusal.NOTHING_TO_COUNT)

    def deals_again(self, change: Change, end: End) -> bool:
        """At an end by the cards or by agreement, it may begin another line instead."""
        return False

    def winner(self, game: Game) -> int | None:
        """If it ended now, by the cards."""
        return game.position.result.winner if game.position.result else None

    async def note_first_hint(self, tables: Tables, game: Game) -> None:
        """In the transaction that stores it."""

    async def judge(self, service: Service, change: Change) -> None:
        """Before the transaction that ends the game, for what is too slow inside it."""

    async def conclude(self, tables: Tables, change: Change) -> None:
        """Count the result. It runs in the transaction that ends the game, so exactly once."""

    def as_practice(self) -> "Kind":
        """The kind of a game that takes this one up in the middle."""
        raise RefusedError(Refusal.NOTHING_TO_TAKE_UP)


def kind_of(game: Game) -> Kind:
    """The model can't name `Kind`, whose hooks take the model."""
    return cast(Kind, game.kind)


def check_has(game: Game, command: type[commands.Command]) -> None:
    if refusal := kind_of(game).lacks(command, game):
        raise RefusedError(refusal)
