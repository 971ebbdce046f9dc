"""The quick search for games with unlimited passes.

Any card of the stock can be had at any time, so it loses nothing by staying there. It is played
only as a link in a chain that lets a column's cards move.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from solitaire.rules.moves import FOUNDATION, WASTE
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.explorer import Explorer, Node, Option
from solitaire.solver.search.packed import KINGS, Action, Game, State
from solitaire.solver.search.scoring import BAG
from solitaire.solver.search.talon import homeward, way_home

# A search that went wrong early seldom recovers, so each new attempt has other tastes.
_TASTES = (
    BAG,
    BAG._replace(card=0, blocks=10, depth=2, suit=8),
    BAG._replace(card=4, down=10, column=8, footing=1),
    BAG._replace(card=0, down=8, blocks=0, suit=0, move=3),
)
_FIRST_STATES = 250
_MOST_STATES = 16_000


def attempts(game: Game, start: State, budget: Budget) -> Iterator[Action | None]:
    """One result for each attempt. Ends when more attempts could find nothing new."""
    states = _FIRST_STATES
    while states <= _MOST_STATES:
        for weights in _TASTES:
            explorer = Explorer(game, weights, budget, sweeps=True)
            nodes = explorer.explore(Node(start), partial(_options, explorer), {})
            for node in islice(nodes, states):
                if explorer.is_solved(node.state):
                    yield explorer.actions(start, node)
                    return
            if next(nodes, None) is None:
                return
            yield None
        states *= 4


def _options(explorer: Explorer, state: State) -> list[Option]:
    columns, home, talon, _ = state
    places = explorer.places(state)
    per_card, per_link = explorer.weights.card, explorer.weights.move
    may_go_home = homeward(home, talon)
    options: list[Option] = []
    chains: dict[int, list[tuple[int, list[int]]]] = {}
    for source in range(explorer.game.width):
        if not (column := columns[source]):
            continue
        lifts = explorer.lifts[column]
        if column[-1] in may_go_home:
            way = way_home(column[-1], home, talon)
            options.append((lifts[0][2] + per_link * len(way) // 3, *way, source, FOUNDATION, 1))
        for kind, cards, gain, freed in lifts:
            # Splitting a run is of use only if the card that comes free can go home.
            if (freed and freed not in may_go_home) or (cards[0] >= KINGS and cards == column):
                continue
            length = len(cards)
            if kind not in chains:
                chains[kind] = list(_chains(explorer, state, places, kind))
            for target, way in chains[kind]:
                if target != source:
                    cost = per_card * length + (per_card + per_link) * len(way) // 3
                    options.append((gain + cost, *way, source, target, length))
    return options


def _chains(
    explorer: Explorer, state: State, places: dict[int, list[int]], kind: int
) -> Iterator[tuple[int, list[int]]]:
    """The nearest columns that can be built down to take a kind, each with the plays for it."""
    _, home, talon, _ = state
    # Which suit is used matters later, for what goes home. The two extremes stand for all mixes.
    first: list[int] = []
    second: list[int] = []
    while kind not in places:
        kind = (kind + 2) ^ 1
        if kind > KINGS + 3 >> 1:
            return
        one, other = kind << 1, kind << 1 | 1
        has_one, has_other = one in talon, other in talon
        if not (has_one or has_other) and explorer.game.variant.take_back:
            has_one, has_other = home[one] > home[one + 4], home[other] > home[other + 4]
        if not (has_one or has_other):
            return
        first.append(one if has_one else other)
        second.append(other if has_other else one)
    for links in (first,) if first == second else (first, second):
        for target in places[kind]:
            left = talon
            way: list[int] = []
            for face in reversed(links):
                if face in left:
                    way += (WASTE, target, left.index(face))
                    left = left.replace(bytes((face,)), b"", 1)
                else:
                    way += (FOUNDATION, target, face)
            yield target, way
