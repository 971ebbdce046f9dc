"""The terms of a match, and what is kept of its first leg and of the matches before it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from solitaire.service.games.model import End
from solitaire.solver.players.opponent import Level

Pace = Literal["live", "relaxed"]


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
class Leg:
    head: int
    counts: tuple[int, ...]
    end: End
    last_moves: str = ""  # packed, as they were seen
    told: bool = True  # in chat


class Series(NamedTuple):
    """The running score of a match and its rematches."""

    wins: tuple[int, int]
    drawn: int
