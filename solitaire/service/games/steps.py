"""The line of play: adding a step to it, walking back along it, and ending it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import Deal
from solitaire.rules.moves import DRAW, FOUNDATION, Move
from solitaire.rules.play import play
from solitaire.rules.position import Position
from solitaire.rules.shortcuts import finish
from solitaire.rules.view import Played, witness
from solitaire.service import limits
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change, End, Event, EventKind, Game, Outcome


@dataclass
class Step:
    """The moves of one action, with all that follows by itself. One undo takes it back."""

    position: Position
    autoplay: bool = False
    played: list[Played] = field(default_factory=list)

    @classmethod
    def on(cls, game: Game) -> "Step":
        return cls(game.position, game.on_turn.preferences.autoplay)

    def make(self, moves: Iterable[Move], *, automatic: bool = False) -> "Step":
        """Play moves and then what follows from them. Raises `RuleError` at an illegal one."""
        self._add(moves, automatic)
        if self.autoplay:
            self._add(autoplay(self.position)[1], True)
        self._add(finish(self.position), True)
        return self

    def _add(self, moves: Iterable[Move], automatic: bool) -> None:
        for move in moves:
            after = play(self.position, move)
            self.played.append(witness(self.position, move, after, automatic=automatic))
            self.position = after


def deal_out(change: Change, deal: Deal, plan: str = "") -> None:
    """Begin a line: the game's first, or a match's second leg."""
    game = change.game
    game.status, game.position, game.recent = "running", deal.start(), ()
    game.seats = [seat._replace(status="playing") for seat in game.seats]
    step = Step.on(game).make(())
    moves = tuple(one.move for one in step.played)
    event = change.log(
        "deal", None, moves=moves, position=step.position, card_moves=len(moves), plan=plan
    )
    stand_on(game, event, "deal", step.played)
    line = game.details.line
    line.root, line.redo, line.plan = event.version, None, event.version if plan else None
    kind_of(game).dealt(change)
    kind_of(game).go_on(change)


def take_step(change: Change, step: Step, how: EventKind = "play") -> None:
    append(change, step, how)
    kind_of(change.game).go_on(change)


def append(change: Change, step: Step, how: EventKind) -> None:
    """The step alone, with nothing that the game's kind makes follow it."""
    game, line, kind = change.game, change.game.details.line, kind_of(change.game)
    before, moves = game.position, tuple(one.move for one in step.played)
    event = change.log(
        how,
        before.turn,
        moves=moves,
        parent=line.head,
        position=step.position,
        card_moves=line.card_moves + sum(move != DRAW for move in moves),
        undoable=kind.may_undo(step.played),
    )
    stand_on(game, event, how, step.played)
    line.redo = None
    line.length += len(moves)
    if any(move.target == FOUNDATION for move in moves):
        game.details.counting = []
    kind.stepped(change, before, step.played)
    if result := game.position.result:
        end_line(change, result.end)
    enforce_length(change)


def stand_on(game: Game, step: Event, how: EventKind, played: Sequence[Played] = ()) -> None:
    """Make a step of the log the present one."""
    assert step.position is not None
    line = game.details.line
    game.position, game.details.hint = step.position, None
    line.head, line.last, line.restarted = step.version, how, step.target == line.root
    line.card_moves, line.undoable = step.card_moves, step.undoable
    game.recent = kind_of(game).keep(game.recent, played)


def enforce_length(change: Change) -> None:
    game = change.game
    if game.status == "running" and game.details.line.length >= limits.MOVES_IN_A_GAME:
        end_game(change, "limit", kind_of(game).winner(game))


def end_line(change: Change, end: End) -> None:
    """By the cards or by agreement: the counts decide, unless another line is to come."""
    game, kind = change.game, kind_of(change.game)
    game.details.counting = []
    if not kind.deals_again(change, end):
        end_game(change, end, kind.winner(game))


def end_by_resignation(change: Change, seat: int, winner: int | None = None) -> None:
    change.game.seats[seat] = change.game.seats[seat]._replace(status="resigned")
    end_game(change, "resignation", winner)


def end_game(change: Change, end: End, winner: int | None, *, deserted: bool = False) -> None:
    game, details = change.game, change.game.details
    change.log("end", winner)
    game.status, details.outcome = "over", Outcome(end, winner, deserted=deserted)
    details.hint, details.counting = None, []
    game.seats = [
        seat if seat.status == "resigned" else seat._replace(status="finished")
        for seat in game.seats
    ]


def line_to(log: Sequence[Event], head: int) -> list[Event]:
    """The steps that lead to `head`, the deal first."""
    events = {event.version: event for event in log}
    steps: list[Event] = []
    version: int | None = head
    while version is not None:
        step = events[version]
        if step.target is None:
            steps.append(step)
        # A step back is no part of the line, and nor is what it left behind.
        version = step.parent if step.target is None else step.target
    return steps[::-1]
