"""Playing a move: the check, the turn and the end of the game."""

from collections.abc import Iterable

from solitaire.rules.analysis import can_progress
from solitaire.rules.legality import why_not
from solitaire.rules.mechanics import draw, is_progress, shift
from solitaire.rules.moves import DRAW, Move
from solitaire.rules.position import Position, Result
from solitaire.rules.violations import RuleError


def play(position: Position, move: Move) -> Position:
    """The position after a move. Raises `RuleError` with the reason if it is illegal."""
    if reason := why_not(position, move):
        raise RuleError(reason)
    is_match = position.variant.is_match
    if move == DRAW:
        return _end_turn(draw(position)) if is_match else draw(position)
    after = shift(position, move)
    if is_match and is_progress(position, move):
        after = after._replace(layouts=tuple(one._replace(idle_draws=0) for one in after.layouts))
    if after.layout.home == after.variant.cards:
        return after._replace(result=Result("cleared", after.turn))
    return after


def play_all(position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = play(position, move)
    return position


def _end_turn(position: Position) -> Position:
    layout = position.layout
    position = position.with_layout(layout._replace(idle_draws=layout.idle_draws + 1))
    position = position._replace(turn=1 - position.turn)
    if position.is_stalled or not (can_progress(position, 0) or can_progress(position, 1)):
        return position._replace(result=Result("blocked", position.leader))
    return position
