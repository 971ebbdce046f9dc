"""The line of play: adding a step to it, walking back along it, and ending it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from solitaire.rules.analysis import useful_moves
from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import Deal
from solitaire.rules.moves import DRAW, FOUNDATION, Move
from solitaire.rules.play import play
from solitaire.rules.position import Position
from solitaire.rules.shortcuts import finish
from solitaire.rules.snapshot import pack_played
from solitaire.rules.view import Played, witness
from solitaire.service import limits
from solitaire.service.dailies.lines import marks_along
from solitaire.service.games import clocks
from solitaire.service.games.model import Change, End, Event, EventKind, Game, Leg, Outcome
from solitaire.service.players.model import COMPUTER

_LEAST_RECENT, _MOST_RECENT = 6, 120
_RECENT_IN_A_RACE = 24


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
    if game.mode.takes_turns:
        clocks.start_turn(game, change.now)
        _end_idle_turns(change)


def take_step(change: Change, step: Step, kind: EventKind = "play") -> None:
    _append(change, step, kind)
    _end_idle_turns(change)


def _append(change: Change, step: Step, kind: EventKind) -> None:
    game, line = change.game, change.game.details.line
    seat, moves = game.position.turn, tuple(one.move for one in step.played)
    sent_home = any(move.target == FOUNDATION for move in moves)
    final = sent_home or any(one.turned or one.move == DRAW for one in step.played)
    event = change.log(
        kind,
        seat,
        moves=moves,
        parent=line.head,
        position=step.position,
        card_moves=line.card_moves + sum(move != DRAW for move in moves),
        undoable=game.mode.free_undo or (game.mode.takes_turns and not final),
    )
    if game.details.ranked and (day := game.details.day):
        change.visits += [(event.version, mark) for mark in marks_along(day, game.position, moves)]
    stand_on(game, event, kind, step.played)
    line.redo = None
    line.length += len(moves)
    if sent_home:
        game.details.count_offer = None
    if result := game.position.result:
        end_leg(change, result.end)
    elif game.position.turn != seat:
        clocks.start_turn(game, change.now)
    else:
        clocks.note_progress(game, change.now)
    enforce_length(change)


def _end_idle_turns(change: Change) -> None:
    """Draw for whoever asked for that and has no useful move. Both may, turn after turn."""
    game = change.game
    while game.mode.takes_turns and game.status == "running" and game.on_turn.id != COMPUTER:
        wish = game.on_turn.preferences.end_turn
        if wish not in ("always", game.details.terms.pace) or useful_moves(game.position):
            return
        _append(change, Step(game.position).make([DRAW], automatic=True), "auto")


def stand_on(game: Game, step: Event, how: EventKind, played: Sequence[Played] = ()) -> None:
    """Make a step of the log the present one."""
    assert step.position is not None
    line = game.details.line
    game.position, game.details.hint = step.position, None
    line.head, line.last, line.restarted = step.version, how, step.target == line.root
    line.card_moves, line.undoable = step.card_moves, step.undoable
    if game.mode.is_simultaneous:
        game.recent = (*game.recent, *played)[-max(_RECENT_IN_A_RACE, len(played)) :]
    elif game.mode.takes_turns:
        game.recent = _still_news((*game.recent, *played))
    else:
        game.recent = tuple(played)


def _still_news(recent: tuple[Played, ...]) -> tuple[Played, ...]:
    """A match keeps all since each seat last ended a turn itself, and a few moves before that."""
    ended = [0, 0]
    for index, one in enumerate(recent):
        if one.move == DRAW and not one.automatic:
            ended[one.seat] = index
    return recent[max(0, min(ended) - _LEAST_RECENT) :][-_MOST_RECENT:]


def enforce_length(change: Change) -> None:
    game = change.game
    if game.status == "running" and game.details.line.length >= limits.MOVES_IN_A_GAME:
        end_game(change, "limit", game.leader if game.mode.has_rivals else None)


def end_leg(change: Change, end: End) -> None:
    """End by the cards or by agreement: the counts decide, unless a second leg is to come."""
    game, details = change.game, change.game.details
    if details.terms.two_legs and details.first_leg is None:
        last_moves = " ".join(map(pack_played, game.recent))
        details.first_leg = Leg(details.line.head, game.totals, end, last_moves, told=False)
        details.count_offer = None
        deal_out(change, game.second_deal)
    else:
        end_game(change, end, game.leader)


def end_game(change: Change, end: End, winner: int | None, *, deserted: bool = False) -> None:
    game, details = change.game, change.game.details
    change.log("end", winner)
    game.status, details.outcome = "over", Outcome(end, winner, deserted=deserted)
    details.hint = details.count_offer = None
    for number, seat in enumerate(game.seats):
        place = 1 + (winner not in (None, number))
        game.seats[number] = seat._replace(
            status="resigned" if seat.status == "resigned" else "finished",
            place=place if game.mode.takes_turns and not game.void else None,
        )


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
