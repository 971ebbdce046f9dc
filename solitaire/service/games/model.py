"""A game as it is stored: its dealt cards, a log of events, and a snapshot of where they led."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self

from solitaire.rules.deals import Deal
from solitaire.rules.moves import Move
from solitaire.rules.position import Position
from solitaire.rules.view import Played, concealed
from solitaire.rules.violations import Reason
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.players.model import COMPUTER, Player
from solitaire.service.ratings.model import RatingChange, Unrated
from solitaire.service.results.model import AGAINST_COMPUTER, Bests
from solitaire.solver.advice.review import Findings

Status = Literal["invited", "countdown", "running", "over", "declined", "withdrawn", "expired"]
SeatStatus = Literal["waiting", "playing", "resigned", "finished", "left"]
Where = Literal["chat", "table", "computer"]
Reminder = Literal["ping", "warning"]
Reaction = Literal["luck", "nice", "wow", "oops", "thinking", "thanks"]
End = Literal["cleared", "blocked", "resignation", "timeout", "agreement", "limit"]
EventKind = Literal[
    "deal", "play", "auto", "missed", "undo", "redo", "rewind", "restart", "hint", "end"
]


class Event(NamedTuple):
    """One entry of a game's log. Those that hold a position are steps of a line of play."""

    version: int
    kind: EventKind
    at: int
    seat: int | None = None  # that acted; of an "end", that won
    command_id: str | None = None
    moves: tuple[Move, ...] = ()
    # For a step, the step before it. For an undo, the undo before it that can still be redone.
    parent: int | None = None
    target: int | None = None  # the step that was undone, redone or gone back to
    position: Position | None = None
    card_moves: int = 0  # in the line up to here
    undoable: bool = False
    plan: str = ""  # the solver's way to a win


class Seat(NamedTuple):
    player: Player
    status: SeatStatus = "waiting"  # "left" is of a challenge that never became a game
    acted: int = 0  # the game's version after the seat's last move, undo or hint of its own
    place: int | None = None  # from 1, once a game with rivals has a result
    touched_at: float = 0  # when its player last played the game or asked for it


@dataclass
class Line:
    """Pointers into the log, so that no move or undo has to read more than two events."""

    root: int = 0
    head: int = 0
    redo: int | None = None
    plan: int | None = None
    undoable: bool = False
    last: EventKind = "deal"
    length: int = 0  # moves ever played, undone ones included
    card_moves: int = 0
    undos: int = 0
    hints: int = 0
    restarted: bool = False  # the head is a step back to the deal
    # For each column, the fewest face-down cards that it had before a step back.
    fewest_down: tuple[int, ...] = ()

    @property
    def is_at_start(self) -> bool:
        return self.head == self.root or self.restarted


@dataclass
class GivenHint:
    verdict: Literal["won", "lost", "unknown", "coached"]
    moves: str
    reason: Reason
    back_to: int | None = None  # the last step known to be winnable


class Clock(NamedTuple):
    """The time that an invitation or the seat on turn has left, as players may see it."""

    deadline: int
    forfeits: bool  # if the seat on turn lets the deadline pass
    rival_is_away: bool  # so that the game would end with no result instead
    missed: tuple[int, ...]  # turns, by seat
    reminders: dict[Reminder, int]  # that are still to come this turn, and when
    reminded: bool
    unwarnable: bool


@dataclass
class Outcome:
    end: End
    winner: int | None
    ratings: list[RatingChange] = field(default_factory=list)  # by seat
    deserted: bool = False  # both players had stopped playing
    assisted: bool = False  # see `Game.is_assisted`
    is_friendly: bool = False  # it counted head to head, in a place that has no ratings
    unrated: Unrated | None = None
    bests: Bests | None = None  # of a solo game that counted


class Said(NamedTuple):
    revision: int
    seat: int
    reaction: Reaction


class Source(NamedTuple):
    """What a game belongs to. In the commit that ends the game, its owner's timer falls due."""

    owner: str
    id: int


@dataclass
class Details:
    """What every kind has, and no query looks at. A new field needs a default, and no migration."""

    line: Line = field(default_factory=Line)
    source: Source | None = None
    private: bool = False
    newcomer: bool = False
    findings: Findings | None = None  # of a solo game's review
    taken_from: tuple[int, int] | None = None  # the reviewed game, and how far into its record
    practice: bool = False  # the player knows the deal, so the game counts for nothing
    hint: GivenHint | None = None
    counting: list[int] = field(default_factory=list)  # seats that offer to stop and count
    count_commands: list[str] = field(default_factory=list)  # ids: the log has no event for them
    said: list[Said] = field(default_factory=list)  # the last few
    outcome: Outcome | None = None


class Seen(Protocol):
    """A game, or a view of one."""

    @property
    def kind(self) -> "Part": ...
    @property
    def position(self) -> Position: ...
    @property
    def players(self) -> tuple[Player, ...]: ...
    @property
    def against_computer(self) -> bool: ...


@dataclass
class Part:
    """What a game stores because of its kind, as `Details` is stored. `Kind` adds what it does."""

    key: ClassVar[str]  # as stored
    stranger: ClassVar[Refusal] = Refusal.NOT_YOUR_GAME  # for whoever has no seat

    @classmethod
    def find(cls, game: Seen) -> Self | None:
        """The game's part, if it is of this kind."""
        return game.kind if isinstance(game.kind, cls) else None

    @classmethod
    def of(cls, game: Seen) -> Self:
        """The part of a game that is known to be of this kind."""
        assert isinstance(game.kind, cls)
        return game.kind

    @property
    def inviter(self) -> int:
        """The seat whose player asked for the game."""
        return 0

    def totals(self, position: Position) -> tuple[int, ...]:
        """Each seat's cards home."""
        return tuple(layout.home for layout in position.layouts)


@dataclass
class Game:
    id: int
    kind: Part
    status: Status
    guild_id: int  # the server whose ratings it counts for
    seats: list[Seat]
    deal: Deal
    position: Position
    created_at: int
    updated_at: int
    details: Details = field(default_factory=Details)
    recent: tuple[Played, ...] = ()
    version: int = 0  # the last event; buttons carry it
    revision: int = 0  # counts every save, so that no two can overwrite each other
    wake_at: int | None = None
    # Picks the shard whose gateway its clock needs. None if it was started outside chat.
    shard_key: int | None = None
    _concealed: tuple[Position, Position] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def undealt(
        cls, game_id: int, kind: Part, guild_id: int, seats: list[Seat], deal: Deal, now: int
    ) -> Self:
        return cls(game_id, kind, "invited", guild_id, seats, deal, deal.start(), now, now)

    @property
    def concealed(self) -> Position:
        """Worked out once for all who watch."""
        if self._concealed is None or self._concealed[0] is not self.position:
            self._concealed = self.position, concealed(self.position)
        return self._concealed[1]

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def on_turn(self) -> Player:
        return self.seats[self.position.turn].player

    @property
    def against_computer(self) -> bool:
        return any(seat.player.id == COMPUTER for seat in self.seats)

    @property
    def totals(self) -> tuple[int, ...]:
        return self.kind.totals(self.position)

    @property
    def tally_key(self) -> str:
        return AGAINST_COMPUTER if self.against_computer else self.deal.variant.key

    @property
    def is_assisted(self) -> bool:
        """A solo win that sets no best and takes no medal."""
        return self.details.outcome is not None and self.details.outcome.assisted

    @property
    def fewest_down(self) -> tuple[int, ...]:
        """For each column, how many of its cards the seat on turn has never seen."""
        now = tuple(len(column.down) for column in self.position.layout.columns)
        return tuple(map(min, now, self.details.line.fewest_down or now))

    def seat_of(self, player_id: int | None) -> int | None:
        return next((i for i, seat in enumerate(self.seats) if seat.player.id == player_id), None)

    def own_seat(self, player_id: int | None) -> int:
        if (seat := self.seat_of(player_id)) is None:
            raise RefusedError(self.kind.stranger)
        return seat


@dataclass
class Row:
    """How far a typed row got."""

    done: list[Played | str] = field(default_factory=list)  # moves, or "undo", "redo" and "hint"
    reason: Reason | None = None  # why it stopped early
    choices: tuple[Move, ...] = ()  # or what the entry at which it stopped could mean

    @property
    def stopped(self) -> bool:
        return bool(self.reason or self.choices)


@dataclass
class Change:
    """A private copy of a game, and what is to be stored with it."""

    game: Game
    now: int
    command_id: str | None = None
    # "quiet" is stored but leaves the game's displays as they are. "none" is not even stored.
    effect: Literal["news", "quiet", "none"] = "news"
    events: list[Event] = field(default_factory=list)
    visits: list[tuple[int, int]] = field(default_factory=list)  # of a daily: version and mark
    row: Row | None = None
    audiences: Sequence[int | None] = (None,)  # whose displays the news is for; None is all

    def __post_init__(self) -> None:
        self.read_revision = self.game.revision
        self._read_status, self._read_seats = self.game.status, tuple(self.game.seats)
        self._read_hints = self.game.details.line.hints

    @property
    def takes_first_hint(self) -> bool:
        return self.game.details.line.hints > 0 and not self._read_hints

    @property
    def ends_the_game(self) -> bool:
        return self.game.status == "over" and self._read_status != "over"

    @property
    def is_milestone(self) -> bool:
        """It moves the game from one list to another."""
        return self.game.status != self._read_status

    @property
    def changed_seats(self) -> dict[int, Seat]:
        return {i: seat for i, seat in enumerate(self.game.seats) if seat != self._read_seats[i]}

    def log(self, kind: EventKind, seat: int | None, **fields: Any) -> Event:
        game = self.game
        game.version += 1
        game.updated_at = self.now
        command_id = None if self.events else self.command_id
        self.events.append(Event(game.version, kind, self.now, seat, command_id, **fields))
        return self.events[-1]
