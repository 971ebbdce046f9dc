"""The quick search for games whose stock runs out: row deals, or limited passes.

The stock cuts such a game into stages. A round searches each stage a little further, and hands
on the positions that look best once the next cards have come. Later rounds build on earlier ones.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from heapq import heappop, heappush, heapreplace
from itertools import pairwise
from typing import NamedTuple

from solitaire.rules.moves import STOCK, WASTE
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.explorer import Explorer, Node, Option
from solitaire.solver.search.packed import DOWN, PASS, Action, Game, State, wanted_by
from solitaire.solver.search.rows import RowMoves
from solitaire.solver.search.scoring import row_weights, weights_for

_STAGE_CARDS = 8  # of a stock that is drawn to a waste
_FIRST_WIDTH = 60  # states of each stage in the first round
_WIDENING = 2  # more in each round than in the one before
_LAST_STAGE = 2  # times as wide, since there the game has to be played out
_ROOM = 56_000  # the states that it may keep, which bounds its memory


class _Pace(NamedTuple):
    crowding: int  # what a position's score worsens by for each state looked at from it
    sameness: int  # the same, for each root before it that left the same knots in the columns
    states_per_root: int  # of the next stage
    move: int  # what each move so far counts against a root


_ROW_PACE = _Pace(600, 1950, 4, 20)

# A state, and the node and option of the stage before that led to it.
_Arrival = tuple[State, Node, Option]


def attempts(game: Game, start: State, budget: Budget) -> Iterator[Action | None]:
    """One result for each round. Ends when more rounds could find nothing new, or have no room."""
    stages = [_Stage(game, start, budget)]
    stages[0].add(Node(start))
    width = _FIRST_WIDTH
    while sum(len(one.seen) for one in stages) < _ROOM and any(one.turns for one in stages):
        node = _round(stages, width)
        yield stages[0].explorer.actions(start, node) if node else None
        width += _WIDENING


def _round(stages: list["_Stage"], width: int) -> Node | None:
    for following, stage in enumerate(stages, 1):
        explorer = stage.explorer
        game = explorer.game
        reached: list[_Arrival] = []
        left = width * _LAST_STAGE
        for node, horizon in stage.states():
            if explorer.is_solved(node.state):
                return node
            if option := _next_stage(game, node.state, horizon):
                reached.append((game.play(node.state, option, 1), node, option))
            left -= _LAST_STAGE if option else 1
            if left <= 0:
                break
        if reached and following == len(stages):
            stages.append(_Stage(game, reached[0][0], explorer.budget, explorer))
        if reached:
            stages[following].admit(reached, width)
    return None


class _Stage:
    """Searches from many roots. The best ones get most of the turns, but none gets them all."""

    def __init__(
        self, game: Game, first: State, budget: Budget, before: Explorer | None = None
    ) -> None:
        self.turns: list[tuple[int, int, int]] = []  # a heap of (score, search, crowding)
        self.seen: dict[bytes, int] = {}
        self._admitted: dict[bytes, int] = {}
        self._searches: list[tuple[Iterator[Node], int]] = []
        self._row_moves = None
        if RowMoves.suits(variant := game.variant):
            weights = row_weights(len(first[2]), variant.cards - sum(variant.columns))
            self.explorer = Explorer(game, weights, budget, sweeps=True)
            self._row_moves, self._pace = RowMoves(self.explorer), _ROW_PACE
        else:
            self.explorer = before or Explorer(game, weights_for(variant), budget, sweeps=True)
            self._pace = _Pace(30, 100, 2, self.explorer.weights.move)

    def admit(self, arrivals: list[_Arrival], width: int) -> None:
        """Make roots of the best. Most are variations of a few, which must not fill the stage."""
        pace, score_of = self._pace, self.explorer.scores.of
        scores = [score_of(state) + pace.move * node.moves for state, node, _ in arrivals]
        alike: dict[bytes, int] = {}
        ranked = []
        for place, index in enumerate(sorted(range(len(scores)), key=scores.__getitem__)):
            node = arrivals[index][1]
            knots = b"\0".join(map(_knots, node.state[0]))
            before = alike.get(knots) or self._admitted.get(knots, 0)
            alike[knots] = before + 1
            ranked.append((scores[index] + pace.sameness * before, place, index, knots))
        for outlook, _, index, knots in sorted(ranked)[: width // pace.states_per_root]:
            state, node, option = arrivals[index]
            self._admitted[knots] = self._admitted.get(knots, 0) + 1
            self.add(
                Node(state, (node.trail, option), node.moves, outlook), outlook - scores[index]
            )

    def add(self, root: Node, crowding: int = 0) -> None:
        explorer, moves = self.explorer, self._row_moves
        horizon = _horizon(explorer.game, root.state)
        if moves:
            search = explorer.explore(root, moves.options, self.seen, moves.key)
        else:
            search = explorer.explore(root, partial(_options, explorer, horizon), self.seen)
        heappush(self.turns, (root.outlook, len(self._searches), crowding))
        self._searches.append((search, horizon))

    def states(self) -> Iterator[tuple[Node, int]]:
        """The states not looked at yet, each with the horizon of its root."""
        turns = self.turns
        while turns:
            _, index, crowding = turns[0]
            search, horizon = self._searches[index]
            if node := next(search, None):
                heapreplace(turns, (node.outlook + crowding, index, crowding + self._pace.crowding))
                yield node, horizon
            else:
                heappop(turns)


@lru_cache(maxsize=4096)
def _knots(column: bytes) -> bytes:
    """The cards that lie on one that they don't build on, or on a face-down one."""
    return bytes(
        face for under, face in pairwise(column) if under >= DOWN or face >> 1 != wanted_by(under)
    )


def _horizon(game: Game, state: State) -> int:
    """How many cards will be left in the stock when a stage that begins here is over."""
    return 0 if game.rows else max(0, len(state[2]) - state[3] % PASS - _STAGE_CARDS)


def _next_stage(game: Game, state: State, horizon: int) -> Option:
    """Deal a row, draw until `horizon` cards are left, or turn the waste over. Empty at the end."""
    _, _, talon, clock = state
    if not talon:
        return ()
    if game.rows:
        return (0, STOCK, WASTE, 0)
    begun = clock - clock % PASS
    if horizon:
        return (0, STOCK, WASTE, begun + len(talon) - horizon)
    return (0, STOCK, WASTE, begun + PASS) if begun + PASS < game.clock_limit else ()


def _options(explorer: Explorer, horizon: int, state: State) -> list[Option]:
    places = explorer.places(state)
    options = explorer.table_options(state, places)
    if not explorer.game.rows:
        _, _, talon, clock = state
        within_reach = range(max(0, clock % PASS - 1), len(talon) - horizon)
        options += explorer.talon_options(state, places, within_reach)
    return options
