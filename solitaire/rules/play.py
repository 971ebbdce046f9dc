"""Playing a move: the check, the turn and the end of the game."""

from collections.abc import Iterable

from solitaire.rules.analysis import can_progress
from solitaire.rules.legality import why_not, why_not_act
from solitaire.rules.mechanics import draw, is_progress, pass_turn, shift
from solitaire.rules.moves import DRAW, OUT, Move
from solitaire.rules.position import Position, Result
from solitaire.rules.violations import RuleError


def play(position: Position, move: Move) -> Position:
    """The position after a move. Raises `RuleError` with the reason if it is illegal."""
    if reason := why_not(position, move):
        raise RuleError(reason)
    variant = position.variant
    after = draw(position) if move == DRAW else shift(position, move)
    if after.layout.home == variant.cards:
        return after._replace(result=Result("cleared", after.turn))
    if variant.is_simultaneous:
        return _end_if_blocked(after)
    if variant.has_turns and move == DRAW:
        return _end_if_blocked(pass_turn(after))
    if variant.has_turns and is_progress(position, move):
        return after._replace(layouts=tuple(one._replace(idle_draws=0) for one in after.layouts))
    return after


def play_as(position: Position, seat: int, move: Move) -> Position:
    """One seat's move in a simultaneous game. It may be `OUT`."""
    position = position.as_seat(seat)
    if move != OUT:
        return play(position, move)
    if reason := why_not_act(position):
        raise RuleError(reason)
    after = position.with_layout(position.layout._replace(is_out=True))
    return _end_if_blocked(after) if len(after.seats_in_play) > 1 else after


def play_all(position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = play(position, move)
    return position


def _end_if_blocked(position: Position) -> Position:
    seats = position.seats_in_play
    if position.is_stalled or not any(can_progress(position, seat) for seat in seats):
        return position._replace(result=Result("blocked", position.leader))
    return position
