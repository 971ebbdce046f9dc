"""The quick search for games whose stock runs out: row deals, or limited passes.

The stock cuts such a game into stages. A round searches each stage a little further, and hands
on the positions that look best once the next cards have come. Later rounds build on earlier ones.
"""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush, heapreplace, nsmallest
from operator import itemgetter

from solitaire.rules.moves import STOCK, WASTE
from solitaire.solver.budget import Budget
from solitaire.solver.explorer import Explorer, Node, Option
from solitaire.solver.packed import PASS, Action, Game, State
from solitaire.solver.scoring import weights_for

_STAGE_CARDS = 8  # of a stock that is drawn to a waste
_FIRST_WIDTH = 60  # states of each stage in the first round
_WIDENING = 4  # more in each round than in the one before
_LAST_STAGE = 2  # times as wide, since there the game has to be played out
_CROWDING = 30  # what a position's score worsens by for each state looked at from it
_ROOM = 90_000  # the positions that it may look at, which bounds its memory


def attempts(game: Game, start: State, budget: Budget) -> Iterator[Action | None]:
    """One result for each round. Ends when more rounds could find nothing new, or have no room."""
    explorer = Explorer(game, weights_for(game.variant), budget, sweeps=True)
    stages = [_Stage(explorer)]
    stages[0].add(Node(start))
    width = _FIRST_WIDTH
    while budget.spent < _ROOM and any(stage.turns for stage in stages):
        node = _round(explorer, stages, width)
        yield explorer.actions(start, node) if node else None
        width += _WIDENING


def _round(explorer: Explorer, stages: list["_Stage"], width: int) -> Node | None:
    game, score, per_move = explorer.game, explorer.scores.of, explorer.weights.move
    for following, stage in enumerate(stages, 1):
        reached = []
        left = width * _LAST_STAGE
        for node, horizon in stage.states():
            if explorer.is_solved(node.state):
                return node
            if option := _next_stage(game, node.state, horizon):
                state = game.play(node.state, option, 1)
                reached.append((score(state) + per_move * node.moves, state, node, option))
            left -= _LAST_STAGE if option else 1
            if left <= 0:
                break
        if reached and following == len(stages):
            stages.append(_Stage(explorer))
        for outlook, state, node, option in nsmallest(width // 2, reached, key=itemgetter(0)):
            stages[following].add(Node(state, (node.trail, option), node.moves, outlook))
    return None


class _Stage:
    """Searches from many roots. The best ones get most of the turns, but none gets them all."""

    def __init__(self, explorer: Explorer) -> None:
        self.turns: list[tuple[int, int, int]] = []  # a heap of (score, search, crowding)
        self._explorer = explorer
        self._seen: dict[bytes, int] = {}
        self._searches: list[tuple[Iterator[Node], int]] = []

    def add(self, root: Node) -> None:
        explorer = self._explorer
        horizon = _horizon(explorer.game, root.state)
        search = explorer.explore(root, partial(_options, explorer, horizon), self._seen)
        heappush(self.turns, (root.outlook, len(self._searches), 0))
        self._searches.append((search, horizon))

    def states(self) -> Iterator[tuple[Node, int]]:
        """The states not looked at yet, each with the horizon of its root."""
        turns = self.turns
        while turns:
            _, index, crowding = turns[0]
            search, horizon = self._searches[index]
            if node := next(search, None):
                heapreplace(turns, (node.outlook + crowding, index, crowding + _CROWDING))
                yield node, horizon
            else:
                heappop(turns)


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
