"""The cards of the guided match, and every move of both its players.

Played at once, the 3 of hearts leaves the player behind, 3–5. Held back, it wins 4–3.
"""

from typing import Literal, NamedTuple

from solitaire.rules.cards import CARDS
from solitaire.rules.deals import Deal, Hand
from solitaire.rules.moves import Move, parse_line, parse_move
from solitaire.rules.variants import MATCH

Point = Literal["build", "ace", "draw", "share", "hold", "release", "take", "finish"]


class Task(NamedTuple):
    point: Point  # that it teaches
    move: Move
    reply: tuple[Move, ...]  # the computer's turn, if the move ends the player's


def _task(point: Point, move: str, reply: str = "") -> Task:
    return Task(point, parse_move(move), parse_line(reply))


TASKS = (
    _task("build", "4-2"),
    _task("ace", "4-f"),
    _task("draw", "d", "3-f 3-f 7-f d"),
    _task("share", "6-f"),
    _task("hold", "d", "d"),
    _task("release", "6-f"),
    _task("take", "w-f"),
    _task("finish", "d"),
)


def _hand(columns: str, stock: str) -> Hand:
    *piles, rest = (
        tuple(map(CARDS.__getitem__, one.split())) for one in (*columns.split("|"), stock)
    )
    return Hand(tuple(piles), rest)


# All that would fit at the end lies face down, so the last draw blocks the game.
DEAL = Deal(
    MATCH,
    (
        _hand(
            "6S | QC 9S | TD 5D KS | 5H JS AS 8H | 3S QS QD TH 6C"
            "| AD 7C 7S JC 3H 2H | TC KC 2D AH AC QH KD",
            "9D 4H 8C 4D 7D 3D 4S 4C 6H 5C 9C 8D 3C JH 7H 2S 2C 5S TS JD 6D 8S KH 9H",
        ),
        _hand(
            "9D | 6C 9H | QD 2S AH | 8S 3C 8C JD | 6S TC 3S 5H 4H"
            "| TS AC JC JS 2D 2C | 3D JH QC 3H AS 7D AD",
            "KC 7S 6H QH 5S 8D 2H 9C 4D 7C 6D 4C KD 8H 5C 4S TD 9S KS 5D KH QS TH 7H",
        ),
    ),
)
