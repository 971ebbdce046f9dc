"""What the seat on turn can do before it learns anything new."""

from collections.abc import Sequence
from typing import NamedTuple

from solitaire.rules.legality import card_moves
from solitaire.rules.mechanics import draw, is_progress, pass_turn, turns_card
from solitaire.rules.moves import DRAW, Move
from solitaire.rules.play import play, play_all
from solitaire.rules.position import Position, Result
from solitaire.solver.players.seen import is_idle


class Option(NamedTuple):
    """Moves up to a card that turns over, the draw or the win."""

    moves: tuple[Move, ...]
    after: Position  # a card that came face up on the way is still `HIDDEN`
    progress: int


def options_of(start: Position, limit: int) -> list[Option]:
    """The nearest options in a position as it is seen, about `limit` at most. Drawing is first."""
    seat, before = start.turn, start.layout.progress
    options = [Option((DRAW,), after_draw(start), 0)]
    reached = {start.layout}
    pending: list[tuple[Position, tuple[Move, ...]]] = [(start, ())]
    for position, way in pending:
        if max(len(options), len(pending)) > limit:
            # There may be more to do after each of these, so none of them ends the turn yet.
            return options[:1] + [_without_draw(one) for one in options[1:]]
        for move in card_moves(position):
            if is_idle(position, move):
                continue
            after, further = play(position, move), (*way, move)
            if after.layout in reached:
                continue
            reached.add(after.layout)
            progress = after.layouts[seat].progress - before
            if after.result or turns_card(position, move):
                options.append(Option(further, after, progress))
                continue
            pending.append((after, further))
            if is_progress(position, move) or not after.layout.columns[move.source].up:
                options.append(Option((*further, DRAW), after_draw(after), progress))
    return options


def option_of(start: Position, moves: Sequence[Move]) -> Option:
    """These moves as an option, whether or not the search would list them."""
    draws = moves[-1] == DRAW
    after = play_all(start, moves[:-1] if draws else moves)
    progress = after.layout.progress - start.layout.progress
    return Option(tuple(moves), after_draw(after) if draws else after, progress)


def _without_draw(option: Option) -> Option:
    return option._replace(moves=option.moves[:-1]) if option.moves[-1] == DRAW else option


def after_draw(position: Position) -> Position:
    """As `play` has it, but with no look for a block: that would take the unseen cards."""
    after = pass_turn(draw(position))
    return after._replace(result=Result("blocked", after.leader)) if after.is_stalled else after
