"""A match's review: the coach's findings over all its legs, from one player's side."""

from collections.abc import Sequence
from typing import NamedTuple

from solitaire.rules.records import Record
from solitaire.service.games.views import GameView
from solitaire.service.players.model import COMPUTER
from solitaire.solver.advice.coach import MOST_MISTAKES, Coaching, Mistake


class MatchReview(NamedTuple):
    """`chances[-1] == chances[0] + luck - own_cost + rival_cost`."""

    view: GameView
    seat: int  # whose side it takes
    chances: tuple[float, ...]  # at the deal, and after each turn of either player
    second_leg: int | None  # the turns before it
    luck: float
    own_cost: float
    rival_cost: float
    mistakes: Sequence[Mistake]  # in the order of play. Turns and moves are counted over all legs


def match_review(
    view: GameView, records: Sequence[Record], legs: Sequence[Coaching]
) -> MatchReview:
    seat, moves = _side(view), 0
    chances = [legs[0].chances[0]]
    mistakes: list[Mistake] = []
    for record, leg in zip(records, legs, strict=True):
        turns = len(chances) - 1
        mistakes += (
            one._replace(turn=turns + one.turn, at=moves + one.at) for one in leg.mistakes[seat]
        )
        chances += leg.chances[1:]
        moves += len(record.moves)
    worst = sorted(mistakes, key=lambda one: -one.cost)[:MOST_MISTAKES]
    return MatchReview(
        view,
        seat,
        tuple(1 - chance if seat else chance for chance in chances),
        len(legs[0].chances) - 1 if len(legs) > 1 else None,
        sum(leg.luck for leg in legs) * (-1 if seat else 1),
        sum(leg.costs[seat] for leg in legs),
        sum(leg.costs[1 - seat] for leg in legs),
        sorted(worst, key=lambda one: one.at),
    )


def _side(view: GameView) -> int:
    """An onlooker gets that of a person, and of two the one who did not win."""
    if view.seat is not None:
        return view.seat
    winner = view.outcome.winner if view.outcome else None
    return min((0, 1), key=lambda seat: (view.players[seat].id == COMPUTER, seat == winner))
