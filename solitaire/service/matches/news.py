"""Which of a match's moves are still news."""

from solitaire.rules.moves import DRAW
from solitaire.rules.view import Played

_LEAST_KEPT, _MOST_KEPT = 6, 120


def worth_keeping(recent: tuple[Played, ...]) -> tuple[Played, ...]:
    """All since each seat last ended a turn itself, and a few moves before that."""
    ended = [0, 0]
    for index, one in enumerate(recent):
        if one.move == DRAW and not one.automatic:
            ended[one.seat] = index
    return recent[max(0, min(ended) - _LEAST_KEPT) :][-_MOST_KEPT:]


def since_own_turn(recent: tuple[Played, ...], seat: int) -> tuple[Played, ...]:
    """All since the seat last did something itself in an earlier turn."""
    this_turn = max((i + 1 for i, one in enumerate(recent) if one.move == DRAW), default=0)
    own = (
        i + 1 for i, one in enumerate(recent[:this_turn]) if one.seat == seat and not one.automatic
    )
    return recent[max(own, default=0) :]
