"""How far a column is from being solved. Lower is better."""

from math import isqrt
from typing import NamedTuple

from solitaire.rules.cards import KING
from solitaire.rules.variants import Variant
from solitaire.solver.search.packed import DOWN, State, uncovered, wanted_by

# Columns remembered at a time. It bounds memory and changes no result.
_REMEMBERED = 20_000


class Weights(NamedTuple):
    card: int = 0  # each card in a column
    down: int = 0  # each face-down card
    broken: int = 0  # each face-up card on one that it does not build on
    blocks: int = 0  # each run or loose card above a lower card
    depth: int = 0  # the same, for each rank that it is higher
    suit: int = 0  # each card above a lower one of its own suit
    column: int = 0  # a column that is not empty
    footing: int = 0  # the same, for each rank that its first card is below a King
    tangle: int = 0  # times the root of the number of runs and loose cards: favours a short column
    talon: int = 0  # each card in stock and waste
    move: int = 0  # each move made
    low: int = 0  # each card in a column, for each rank that it is below a King
    covers: int = 0  # each run or loose card, for each card under it
    covers_low: int = 0  # the same, for each rank that such a card is below a King
    cover_rank: int = 0  # each run or loose card that covers any, times its rank
    mixed: int = 0  # a column that is more than one run


BAG = Weights(1, 20, 10, 4, 0, 2, 0, 0, 0, 0, 2)
PASSES = Weights(8, 120, 40, 16, 0, 8, 16, 0, 0, 56, 4)
# Once the last row is dealt, and before the first.
ROWS = Weights(700, 1360, 550, 770, 60, 54, 180, 38, 3960, 0, 84, 26, -68, 23, -57, -420)
_ROWS_AHEAD = ROWS._replace(card=300, blocks=320, column=-710, low=7, covers_low=0)
GROUPS = Weights(16, 150, 80, 40, 5, 20, 40, 4, 40, 0, 8)
RESERVE = Weights(24, 150, 100, 60, 10, 20, 40, 4, 60, 0, 6)


def weights_for(variant: Variant) -> Weights:
    if not variant.deals_rows:
        return BAG if variant.passes is None else PASSES
    if variant.moves_groups:
        return GROUPS
    return RESERVE if variant.kings_only else ROWS


def row_weights(ahead: int, cards: int) -> Weights:
    """For when so many of a stock's cards are still to be dealt."""
    pairs = zip(ROWS, _ROWS_AHEAD, strict=True)
    return Weights(*(last + (first - last) * ahead // cards for last, first in pairs))


class Scores(dict[bytes, int]):
    """The score of any column, worked out when first asked for."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def __missing__(self, column: bytes) -> int:
        if len(self) > _REMEMBERED:
            self.clear()
        card, down, broken, blocks, depth, suit, used, footing, tangle = self.weights[:9]
        low, covers, covers_low, cover_rank, mixed = self.weights[11:]
        score = card * len(column)
        if column:
            score += used + footing * (KING - (column[0] % DOWN >> 2))
        lowest, wanted, pieces, lowness = DOWN, 0, 0, 0
        lowest_of_suit = [DOWN] * 4
        for under, face in enumerate(column):
            if face >= DOWN:
                face -= DOWN
                score += down
                loose, wanted = True, 0
            else:
                if (loose := face >> 1 != wanted) and wanted:
                    score += broken
                wanted = ((face >> 1) - 2) ^ 1 or 1
            pieces += loose
            rank = face >> 2
            if loose and under:
                score += covers * under + covers_low * lowness + cover_rank * rank
            lowness += KING - rank
            if rank < lowest:
                lowest = rank
            elif loose and rank > lowest:
                score += blocks + depth * (rank - lowest)
            if rank > lowest_of_suit[face & 3]:
                score += suit
            else:
                lowest_of_suit[face & 3] = rank
        score += isqrt(tangle * tangle * pieces) + low * lowness + mixed * (pieces > 1)
        self[column] = score
        return score

    def of(self, state: State) -> int:
        return sum(map(self.__getitem__, state[0])) + self.weights.talon * len(state[2])


# The kind, the cards, the change of score, and the face they build on if this splits a run, or 0.
Lift = tuple[int, bytes, int, int]


class Lifts(dict[bytes, list[Lift]]):
    """What can be picked up from any column, shortest first."""

    def __init__(self, scores: Scores, moves_groups: bool) -> None:
        self.scores = scores
        self.moves_groups = moves_groups

    def __missing__(self, column: bytes) -> list[Lift]:
        if len(self) > _REMEMBERED // 8:
            self.clear()
        scores = self.scores
        before = scores[column] - scores.weights.move
        lifts = []
        above = 0
        for index in range(len(column) - 1, -1, -1):
            kind = column[index] >> 1
            if column[index] >= DOWN or (above and above != (kind - 2) ^ 1):
                break
            rest = column[:index]
            freed = rest[-1] if rest and rest[-1] < DOWN and wanted_by(rest[-1]) == kind else 0
            lifts.append((kind, column[index:], scores[uncovered(rest)] - before, freed))
            above = 0 if self.moves_groups else kind
        self[column] = lifts
        return lifts
