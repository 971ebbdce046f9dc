"""Telling whether two lines through a daily are one, by a mark for each position on the way."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from hashlib import blake2b
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from solitaire.rules.legality import card_moves
from solitaire.rules.mechanics import turns_card
from solitaire.rules.moves import DRAW, Move
from solitaire.rules.play import play
from solitaire.rules.position import Position
from solitaire.rules.shortcuts import finish

_SAME_TENTHS = 9
# With this many, an attempt is "helped": its line is the solver's. An undo or a stray hint is too
# common for that, and would make honest players each other's sources.
MANY_HINTS = 10


class Trail(NamedTuple):
    """What a win is compared by."""

    reached: Mapping[int, int]  # each position's mark, in order, and when it was first reached
    # Two honest players may well find this same line, so only a helped attempt can be its source.
    is_obvious: bool

    @property
    def needed(self) -> int:
        """How many positions another line must share to be this one."""
        return ceil(len(self.reached) * _SAME_TENTHS / 10)

    @property
    def probes(self) -> list[int]:
        """Any such line has one of these. They are from the middle, where lines differ most."""
        count = len(self.reached) - self.needed + 1
        return list(self.reached)[(len(self.reached) - count) // 2 :][:count]

    def follows(self, marks: Collection[int]) -> bool:
        return sum(mark in marks for mark in self.reached) >= self.needed


def marks_along(day: date, position: Position, moves: Iterable[Move]) -> set[int]:
    """One for the position after each card move."""
    return {_mark(day, after) for _, move, after in _walk(position, moves) if move != DRAW}


def trail_of(day: date, start: Position, moves: Sequence[Move], times: Sequence[int]) -> Trail:
    """Only as far as the player chose the moves: the end of a game plays itself."""
    chosen = list(takewhile(lambda one: not finish(one[0]), _walk(start, moves)))
    reached: dict[int, int] = {}
    for (_, move, after), at in zip(chosen, times, strict=False):
        if move != DRAW:
            reached.setdefault(_mark(day, after), at)
    # Two decks leave so many choices that no two lines meet by chance.
    is_obvious = start.variant.decks == 1 and not any(
        move == DRAW and _can_turn_a_card(before) for before, move, _ in chosen
    )
    return Trail(reached, is_obvious)


def _walk(position: Position, moves: Iterable[Move]) -> Iterator[tuple[Position, Move, Position]]:
    for move in moves:
        before, position = position, play(position, move)
        yield before, move, position


def _can_turn_a_card(position: Position) -> bool:
    return any(turns_card(position, move) for move in card_moves(position))


def _mark(day: date, position: Position) -> int:
    """Draws to the waste don't change it, so going once more through the stock hides nothing."""
    layout = position.layout
    piles = (*(part for column in layout.columns for part in column), layout.waste + layout.stock)
    text = "/".join((str(day), *("".join(card.code for card in pile) for pile in piles)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
