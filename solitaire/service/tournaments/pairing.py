"""Who meets whom in a round. Pure, and for a Swiss slow enough to belong in a worker."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

_BYE = -1


class Contender(NamedTuple):
    number: int
    halves: int  # half points
    met: Collection[int]
    had_bye: bool


def swiss_rounds(players: int, asked: int | None) -> int:
    """By default enough to leave one unbeaten, and never more than can always be paired.

    With the bye as a player there are n. Whatever was paired before, a round is left while each
    has 2⌈n/4⌉ − 1 others still to meet: a regular graph of that degree has a perfect matching.
    """
    even = players + players % 2
    return min(asked or (players - 1).bit_length(), even + 1 - 2 * -(-even // 4))


def pair(field: Sequence[Contender]) -> list[tuple[int, ...]] | None:
    """Pairs, the leaders first, and then any bye. None if two would have to meet again.

    The field comes in the order of its standings.
    """
    import networkx  # only a worker pays for loading it

    size = len(field)
    # Each aim outweighs all that follow it: a low bye, like scores, and then the standings.
    score_weight = size * size
    bye_weight = score_weight * size * (1 + max(one.halves for one in field)) ** 2
    graph: networkx.Graph[int] = networkx.Graph()
    for (upper, one), (lower, other) in combinations(enumerate(field), 2):
        if other.number not in one.met:
            cost = score_weight * (one.halves - other.halves) ** 2 + lower - upper
            graph.add_edge(upper, lower, weight=-cost)
    for rank, one in enumerate(field if size % 2 else ()):
        if not one.had_bye:
            graph.add_edge(rank, _BYE, weight=-(bye_weight * one.halves + size - rank))
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    if 2 * len(matching) < size:
        return None
    ranks = [sorted({*both} - {_BYE}) for both in matching]
    ranks.sort(key=lambda both: (-len(both), both))
    return [tuple(field[rank].number for rank in both) for both in ranks]


def split(field: Sequence[int], most: int) -> list[Sequence[int]]:
    """In their order, into as few tables as will do, of sizes as equal as can be."""
    count = -(-len(field) // most)
    bounds = [-(-len(field) * table // count) for table in range(count + 1)]
    return [field[bounds[table] : bounds[table + 1]] for table in range(count)]
