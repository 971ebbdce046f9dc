"""Best-first search over packed states, and the moves that every search shares."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush, heapreplace
from itertools import pairwise
from typing import NamedTuple

from solitaire.rules.moves import FOUNDATION, WASTE
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.packed import (
    DOWN,
    KINGS,
    Action,
    Game,
    State,
    clock_after,
    fits_home,
    tops,
    wanted_by,
)
from solitaire.solver.search.scoring import Lifts, Scores, Weights

# The change of score that is expected, followed by the action.
Option = tuple[int, ...]
Options = Callable[[State], list[Option]]
Key = Callable[[State], bytes]  # equal for states of which only one need be searched
# The trail before, and the option taken. It holds no state, so old states can be freed.
Trail = tuple["Trail", Option] | None


class Node(NamedTuple):
    state: State
    trail: Trail = None
    moves: int = 0
    outlook: int = 0  # the score expected of the next state that its search will come to


class Explorer:
    """A search under one set of weights. With `sweeps`, safe cards go home after every move."""

    def __init__(self, game: Game, weights: Weights, budget: Budget, *, sweeps: bool) -> None:
        self.game = game
        self.budget = budget
        self.sweeps = sweeps
        self.weights = weights
        self.scores = Scores(weights)
        self.lifts = Lifts(self.scores, game.variant.moves_groups)
        self._gap_kinds = range(KINGS >> 1 if game.variant.kings_only else 2, KINGS + 4 >> 1)

    def explore(
        self, root: Node, options: Options, seen: dict[bytes, int], key_of: Key | None = None
    ) -> Iterator[Node]:
        """Every state that `options` lead to and `seen` lacks, the most promising first.

        A state is made only when its turn comes, and most never are.
        """
        game, spend, score = self.game, self.budget.spend, self.scores.of
        per_move, key_of = self.weights.move, key_of or game.key
        waiting: list[tuple[int, int, int, tuple[State, Trail, int], list[Option]]] = []
        state, trail, moves, _ = root
        age = 0
        while True:
            spend()
            if self.sweeps:
                state = game.sweep(state)
            key = key_of(state)
            # Of two states that differ only in the clock, the earlier can draw to be the later.
            if seen.get(key, state[3] + 1) > state[3]:
                seen[key] = state[3]
                base = score(state) + per_move * moves
                if left := options(state):
                    left.sort(reverse=True)
                    age -= 1
                    heappush(waiting, (base + left[-1][0], age, base, (state, trail, moves), left))
                yield Node(state, trail, moves, waiting[0][0] if waiting else base)
            if not waiting:
                return
            _, born, base, parent, left = waiting[0]
            option = left.pop()
            if left:
                heapreplace(waiting, (base + left[-1][0], born, base, parent, left))
            else:
                heappop(waiting)
            before, trail, moves = parent
            state, trail, moves = game.play(before, option, 1), (trail, option), moves + 1

    def is_solved(self, state: State) -> bool:
        """Whether the lowest card left can always be had, so that the rest only has to go home."""
        if state[2] and not self.game.bag:
            return False
        columns = state[0]
        for column in columns:
            if column and column[0] >= DOWN:
                return False
        return all(a >> 2 >= b >> 2 for column in columns for a, b in pairwise(column))

    def actions(self, start: State, node: Node) -> Action:
        """The way from `start` to a node, with the safe cards written out."""
        taken = []
        trail = node.trail
        while trail:
            trail, option = trail
            taken.append(option[1:])
        log: list[int] = []
        for action in ((), *reversed(taken)):
            log += action
            start = self.game.play(start, action)
            if self.sweeps:
                start = self.game.sweep(start, log)
        return log

    def places(self, state: State) -> dict[int, list[int]]:
        """For each kind, the columns that take it. Empty columns that play alike count once."""
        columns, _, talon, _ = state
        places: dict[int, list[int]] = {}
        gaps = []
        for index in range(self.game.width):
            if column := columns[index]:
                places.setdefault(((column[-1] >> 1) - 2) ^ 1, []).append(index)
            else:
                gaps.append(index)
        if gaps:
            if not (self.game.rows and talon):
                del gaps[1:]
            kinds = self._gap_kinds
            for kind, targets in places.items():
                if kind in kinds:
                    targets += gaps
            return dict.fromkeys(kinds, gaps) | places
        return places

    def table_options(self, state: State, places: dict[int, list[int]]) -> list[Option]:
        """Every move from a column or the reserve, and take-backs.

        A search that sweeps is incomplete anyway. It leaves out the many moves that only shift
        cards about: it splits a run only to send a card home, and takes back only to build.
        """
        columns, home, talon, _ = state
        game, scores, lifts, sweeps = self.game, self.scores, self.lifts, self.sweeps
        width = game.width
        may_lift = game.variant.has_reserve and not talon and not columns[width]
        options: list[Option] = []
        leads = set()
        for source, column in enumerate(columns):
            if not column:
                continue
            picks = lifts[column]
            if home[column[-1] - 4] > home[column[-1]]:
                options.append((picks[0][2], source, FOUNDATION, 1))
            leads.add(picks[-1][0])
            for kind, cards, gain, freed in picks:
                if kind not in places and not may_lift:
                    continue
                if freed and sweeps and home[freed - 4] <= home[freed]:
                    continue
                for target in places.get(kind, ()):
                    under = columns[target]
                    if target != source and (under or cards != column or not sweeps):
                        change = gain + scores[under + cards] - scores[under]
                        options.append((change, source, target, len(cards)))
                if may_lift:
                    options.append((gain + scores[cards], source, width, len(cards)))
        if game.variant.take_back:
            for face in tops(home):
                if face >> 1 in places and ((builds := wanted_by(face) in leads) or not sweeps):
                    cost = self.weights.move + self.weights.card * (1 if builds else 4)
                    options += [(cost, FOUNDATION, target, face) for target in places[face >> 1]]
        return options

    def talon_options(
        self, state: State, places: dict[int, list[int]], indexes: range
    ) -> list[Option]:
        """Every play of the talon's cards at these indexes that the passes left allow."""
        columns, home, talon, clock = state
        game, scores = self.game, self.scores
        gain = self.weights.move - self.weights.talon
        options: list[Option] = []
        for index in indexes:
            face = talon[index]
            goes_home = fits_home(home, face)
            if not goes_home and face >> 1 not in places:
                continue
            if game.bag:
                if talon.index(face) < index:
                    continue
                wait = 0
            else:
                later = clock_after(clock, index)
                if later >= game.clock_limit:
                    continue
                wait = later - clock + 1
            if goes_home:
                options.append((gain + wait, WASTE, FOUNDATION, index))
            for target in places.get(face >> 1, ()):
                under = columns[target]
                change = gain + wait + scores[under + talon[index : index + 1]] - scores[under]
                options.append((change, WASTE, target, index))
        return options
