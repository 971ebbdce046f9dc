"""The quick search for games whose stock runs out: row deals, or limited passes.

The stock cuts such a game into stages. Each stage is searched from a few positions, and the
ones that look best once the next cards have come go on. A failed attempt starts again wider.
"""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heapreplace, nsmallest
from itertools import islice
from operator import attrgetter

from solitaire.rules.moves import STOCK, WASTE
from solitaire.solver.budget import Budget
from solitaire.solver.explorer import Explorer, Node, Option
from solitaire.solver.packed import PASS, Action, Game, State
from solitaire.solver.scoring import weights_for

_STAGE_CARDS = 8  # of a stock that is drawn to a waste
_LAST_STAGE = 3  # times as wide, since there the game has to be played out
_CROWDING = 20  # what a position's score worsens by for each state looked at from it
_WIDEST = 12_000


def attempts(game: Game, start: State, budget: Budget) -> Iterator[Action | None]:
    """One result for each attempt. Ends at a width that memory does not allow."""
    explorer = Explorer(game, weights_for(game.variant), budget, sweeps=True)
    width = _first_width(game)
    while width <= _WIDEST:
        node = _attempt(explorer, start, width)
        yield explorer.actions(start, node) if node else None
        width *= 2


def _first_width(game: Game) -> int:
    """Narrow where that is enough to win most deals."""
    return 50 if game.limited or game.variant.moves_groups else 180


def _attempt(explorer: Explorer, start: State, width: int) -> Node | None:
    game, score, per_move = explorer.game, explorer.scores.of, explorer.weights.move
    roots = [Node(start)]
    while roots:
        last = not _next_stage(game, roots[0].state, _horizon(game, roots[0].state))
        reached = []
        for node, horizon in islice(_stage(explorer, roots), width * (_LAST_STAGE if last else 1)):
            if explorer.is_solved(node.state):
                return node
            if option := _next_stage(game, node.state, horizon):
                state = game.play(node.state, option, 1)
                outlook = score(state) + per_move * node.moves
                reached.append(Node(state, (node.trail, option), node.moves, outlook))
        roots = nsmallest(width // 4, reached, key=attrgetter("outlook"))
    return None


def _stage(explorer: Explorer, roots: list[Node]) -> Iterator[tuple[Node, int]]:
    """The states of a stage. The best roots get most of the search, but none gets it all."""
    seen: dict[bytes, int] = {}
    horizons = [_horizon(explorer.game, root.state) for root in roots]
    searches = [
        explorer.explore(root, partial(_options, explorer, horizon), seen)
        for root, horizon in zip(roots, horizons, strict=True)
    ]
    # The roots come best first, which makes this a heap.
    turns = [(root.outlook, index, 0) for index, root in enumerate(roots)]
    while turns:
        _, index, crowding = turns[0]
        if node := next(searches[index], None):
            yield node, horizons[index]
            heapreplace(turns, (node.outlook + crowding, index, crowding + _CROWDING))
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
