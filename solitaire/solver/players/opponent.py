"""The computer's turn in a match. Every level is handed only what its seat has seen.

A way is planned only as far as the next card that turns over. Then the computer looks again.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Literal

from solitaire.rules.moves import DRAW, Move
from solitaire.rules.play import play_all
from solitaire.rules.position import Position
from solitaire.solver.players.expert.choosing import ExpertTurn
from solitaire.solver.players.expert.worth import ONE_LEG, Stakes
from solitaire.solver.players.heuristics import Way, easy_way, hard_way, medium_way
from solitaire.solver.players.seen import Seen, seen_of

Level = Literal["easy", "medium", "hard", "expert"]


def choose_turn(
    position: Position, level: Level, seed: int, stakes: Stakes = ONE_LEG
) -> tuple[Move, ...]:
    """The whole turn of the seat on turn. It ends with the draw, or with the winning move."""
    if not position.variant.has_turns or position.result:
        raise ValueError("The computer moves only in a match that is still running")
    choose = _player(level, seed, stakes)
    turn: list[Move] = []
    while True:
        way = choose(seen_of(position)) or (DRAW,)
        turn += way
        if way[-1] == DRAW or (position := play_all(position, way)).result:
            return tuple(turn)


def _player(level: Level, seed: int, stakes: Stakes) -> Callable[[Seen], Way]:
    if level == "expert":
        return ExpertTurn(stakes).next_way
    way = {"easy": easy_way, "medium": medium_way, "hard": hard_way}[level]
    return partial(way, chance=Random(seed))
