"""Whether the loose cards of a relaxed game can all be somewhere at once.

A loose card has to be home, on a card that it builds on, or in a gap. Which card lies on which
does not matter, so the cards are only counted, in one number: the tally.
"""

from functools import lru_cache
from itertools import product

from solitaire.rules.cards import KING

# What a card adds to the field of its face. A loose card adds nothing.
FIXED = 1  # it can't be moved
OFFERS = 4  # it can be built on though it is fixed
IN_TALON = 16  # it can be had, but needs no place
_FACE_BITS = 6
_RANK_BITS = 4 * _FACE_BITS
_RANK = (1 << _RANK_BITS) - 1
# Rank 0 counts the gaps.
KINGS_GAP, OPEN_GAP = 1, 1 << _FACE_BITS

# A way to place the ranks so far. For the last of them: how many of each suit are home, and how
# many black and red cards want a place on the next rank. Then the open gaps that are left.
_Way = tuple[int, int, int, int, int, int, int]


def tally_of(face: int, role: int) -> int:
    return role << _FACE_BITS * face


def has_free(tally: int, kind: int, decks: int) -> bool:
    """Whether any card of a kind is not fixed."""
    faces = (kind << 1, kind << 1 | 1) if kind > 1 else ()
    return any((tally >> _FACE_BITS * face) % OFFERS < decks for face in faces)


def all_fit(tally: int, decks: int) -> bool:
    open_gaps, kings_gaps = divmod(tally & _RANK, OPEN_GAP)
    ways = _no_cards(decks, open_gaps)
    for _ in range(KING):
        tally >>= _RANK_BITS
        if not (ways := _place_rank(ways, tally & _RANK, decks)):
            return False
    return _kings_left_over(ways) <= kings_gaps


@lru_cache(maxsize=1024)
def _kings_left_over(ways: frozenset[_Way]) -> int:
    return min(black + red - gaps for *_, black, red, gaps in ways)


@lru_cache
def _no_cards(decks: int, gaps: int) -> frozenset[_Way]:
    return frozenset({(decks, decks, decks, decks, 0, 0, gaps)})


@lru_cache(maxsize=32_768)
def _place_rank(ways: frozenset[_Way], counts: int, decks: int) -> frozenset[_Way]:
    fields = [counts >> _FACE_BITS * suit & (1 << _FACE_BITS) - 1 for suit in range(4)]
    further = set()
    for spades, clubs, hearts, diamonds, black, red, gaps in ways:
        for one, other in product(
            _place_colour((spades, clubs), (fields[0], fields[1]), red, decks),
            _place_colour((hearts, diamonds), (fields[2], fields[3]), black, decks),
        ):
            if (left := gaps - one[3] - other[3]) >= 0:
                further.add((one[0], one[1], other[0], other[1], one[2], other[2], left))
    return _shared(frozenset(further))


@lru_cache(maxsize=8192)
def _shared(ways: frozenset[_Way]) -> frozenset[_Way]:
    """One object for equal sets, which saves memory and lets a cache compare them at a glance."""
    return ways


@lru_cache(maxsize=4096)
def _place_colour(
    home_below: tuple[int, int], fields: tuple[int, int], wanted: int, decks: int
) -> list[tuple[int, int, int, int]]:
    """For each way: the cards home of both suits, those in columns, and the gaps used up.

    A card goes home or stays in the talon unless it is wanted as a place. That loses nothing: a
    higher card can still be kept out.
    """
    free = [decks - field % OFFERS for field in fields]
    loose = [count - field // IN_TALON for count, field in zip(free, fields, strict=True)]
    home = list(map(min, home_below, free))
    wanted -= sum(field % IN_TALON // OFFERS for field in fields)
    fewest = sum(max(0, count - at_home) for count, at_home in zip(loose, home, strict=True))
    ways = []
    for out in range(fewest, max(fewest, wanted) + 1):
        taken_back = max(0, out - sum(free) + sum(home))
        for first in range(taken_back + 1):
            one, other = home[0] - first, home[1] - taken_back + first
            if one >= 0 and other >= 0:
                ways.append((one, other, out, max(0, wanted - out)))
    return ways
