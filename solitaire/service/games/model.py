"""A game as it is stored: its dealt cards, a log of events, and a snapshot of where they led."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple

from solitaire.rules.deals import Deal
from solitaire.rules.moves import Move
from solitaire.rules.position import Position, leader
from solitaire.rules.view import Played, concealed
from solitaire.rules.violations import Reason
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.heat import Heat
from solitaire.service.games.modes import Mode
from solitaire.service.players.model import COMPUTER, Player
from solitaire.service.ratings.model import RatingChange, Unrated
from solitaire.solver.advice.review import Findings
from solitaire.solver.players.opponent import Level

Status = Literal["invited", "countdown", "running", "over", "declined", "withdrawn", "expired"]
SeatStatus = Literal["waiting", "playing", "resigned", "finished", "left"]
Pace = Literal["live", "relaxed"]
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
    verdict: Literal["won", "lost", "unknown"]
    moves: str
    reason: Reason
    back_to: int | None = None  # the last step known to be winnable


@dataclass
class Terms:
    """What a challenge proposes."""

    pace: Pace = "live"
    two_legs: bool = False
    thread: bool = False
    level: Level = "hard"  # of the computer, where it plays
    score: tuple[int, int] = (0, 0)  # wins of each seat in the matches that led to this rematch
    drawn: int = 0  # of those matches
    rematch: bool = False
    challenger: int = 0  # a rematch keeps the seats, whoever asks for it


@dataclass
class Timer:
    deadline: int
    counted_from: int  # downtime before this moment needs no credit
    active_at: int  # when the seat on turn got the turn or last acted
    pinged: bool = False
    warned: bool = False
    unwarnable: bool = False  # the warning can't be delivered, so the deadline can't be enforced
    best: int = 0  # the most progress shown this turn: undo and redo can't win time
    missed: list[int] = field(default_factory=lambda: [0, 0])
    missed_in_a_row: list[int] = field(default_factory=lambda: [0, 0])


@dataclass
class Leg:
    head: int
    counts: tuple[int, ...]
    end: End
    last_moves: str = ""  # packed, as they were seen
    told: bool = True  # in chat


@dataclass
class Outcome:
    end: End
    winner: int | None
    ratings: list[RatingChange] = field(default_factory=list)  # by seat
    deserted: bool = False  # both players had stopped playing
    assisted: bool = False  # see `Game.is_assisted`
    is_friendly: bool = False  # it counted head to head, in a place that has no ratings
    unrated: Unrated | None = None

    @property
    def is_void(self) -> bool:
        """Of a match: it has no result."""
        return self.end == "timeout" and self.winner is None


@dataclass
class Score:
    """Of a finished daily."""

    par: int
    seconds: int | None
    streak: int = 0
    place: int | None = None  # of a ranked win, when it was last looked up
    players: int = 0
    in_server: bool = False  # or else the place is among all players


class Series(NamedTuple):
    """The running score of a match and its rematches."""

    wins: tuple[int, int]
    drawn: int


@dataclass
class Details:
    """All that no query looks at. A new field needs a default, and no migration."""

    line: Line = field(default_factory=Line)
    private: bool = False
    newcomer: bool = False
    number: str | None = None
    proven: bool = False
    day: date | None = None
    grade: str = ""
    ranked: bool = False
    placed_in: int | None = None  # the server where a daily was last opened, if not its own
    score: Score | None = None
    findings: Findings | None = None  # of a solo game's review
    taken_from: tuple[int, int] | None = None  # the reviewed game, and how far into its record
    practice: bool = False  # the player knows the deal, so the game counts for nothing
    shared_in: list[int] = field(default_factory=list)  # channels that have seen the result
    hint: GivenHint | None = None
    terms: Terms = field(default_factory=Terms)
    timer: Timer | None = None
    turn_actions: int = 0
    count_offer: int | None = None  # the seat that offers to count now
    count_commands: list[str] = field(default_factory=list)  # ids: the log has no event for them
    first_leg: Leg | None = None
    rematch_id: int | None = None  # the latest that was offered after this match
    outcome: Outcome | None = None
    heat: Heat | None = None


@dataclass
class Game:
    id: int
    mode: Mode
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
        return self.seats[-1].player.id == COMPUTER

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's cards home, over both legs where there are two."""
        first = self.details.first_leg
        return tuple(
            layout.home + (first.counts[seat] if first else 0)
            for seat, layout in enumerate(self.position.layouts)
        )

    @property
    def leader(self) -> int | None:
        return leader(self.totals) if self.details.first_leg else self.position.leader

    @property
    def computer_is_behind(self) -> bool:
        return self.against_computer and self.totals[0] > self.totals[1]

    @property
    def series(self) -> Series:
        """With this match, once it has a result."""
        terms, outcome = self.details.terms, self.details.outcome
        if outcome is None or outcome.is_void:
            return Series(terms.score, terms.drawn)
        (first, second), winner = terms.score, outcome.winner
        return Series(
            (first + (winner == 0), second + (winner == 1)), terms.drawn + (winner is None)
        )

    @property
    def void(self) -> bool:
        outcome = self.details.outcome
        return self.mode.takes_turns and outcome is not None and outcome.is_void

    @property
    def is_assisted(self) -> bool:
        """A solo win that sets no best and takes no medal. Old outcomes don't tell of hints."""
        outcome, is_won = self.details.outcome, self.position.result is not None
        return outcome is not None and is_won and (outcome.assisted or self.details.line.hints > 0)

    @property
    def fewest_down(self) -> tuple[int, ...]:
        """For each column, how many of its cards the seat on turn has never seen."""
        now = tuple(len(column.down) for column in self.position.layout.columns)
        return tuple(map(min, now, self.details.line.fewest_down or now))

    @property
    def deal_name(self) -> str | None:
        """What a solo deal can be asked for again by: its number, or its day."""
        return str(self.details.day) if self.details.day else self.details.number

    @property
    def second_deal(self) -> Deal:
        return self.deal._replace(hands=self.deal.hands[::-1])

    def seat_of(self, player_id: int | None) -> int | None:
        return next((i for i, seat in enumerate(self.seats) if seat.player.id == player_id), None)

    def own_seat(self, player_id: int | None) -> int:
        seat = self.seat_of(player_id)
        if seat is None and self.details.heat:
            raise RefusedError(Refusal.NOT_YOUR_RACE)
        if seat is None:
            is_match = self.mode.has_rivals
            raise RefusedError(Refusal.NOT_YOUR_MATCH if is_match else Refusal.NOT_YOUR_GAME)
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
