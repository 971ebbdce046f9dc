"""The quick search for games whose stock runs out: row deals, or limited passes.

The stock cuts such a game into stages. Each stage is searched from a few positions, and the
ones that look best once the next cards have come go on. A failed attempt starts again wider.
"""

from collections.abc import Iterator
from functools import partial
from heapq import nsmallest
from itertools import islice

from solitaire.rules.moves import STOCK, WASTE
from solitaire.solver.budget import Budget
from solitaire.solver.explorer import Explorer, Node, Option
from solitaire.solver.packed import PASS, Action, Game, State
from solitaire.solver.scoring import weights_for

_STAGE_CARDS = 8  # of a stock that is drawn to a waste
_STATES = 40  # looked at from each position of a stage
_LAST_STAGE = 6  # times as many, since there the game has to be played out
_WIDEST = 512
_GROWTH = 2


def attempts(game: Game, start: State, budget: Budget) -> Iterator[Action | None]:
    """One result for each attempt. Ends at a width that memory does not allow."""
    explorer = Explorer(game, weights_for(game.variant), budget, sweeps=True)
    width = 1
    while width <= _WIDEST:
        node = _attempt(explorer, start, width)
        yield explorer.actions(start, node) if node else None
        width *= _GROWTH


def _attempt(explorer: Explorer, start: State, width: int) -> Node | None:
    game, per_move = explorer.game, explorer.weights.move
    roots = [Node(start)]
    while roots:
        seen: dict[bytes, int] = {}
        reached: list[tuple[int, int, Node]] = []
        for root in roots:
            in_stock = len(root.state[2]) - root.state[3] % PASS
            unseen = 0 if game.rows else max(0, in_stock - _STAGE_CARDS)
            states = _STATES
            if not _next_stage(game, root.state, unseen):
                states *= _LAST_STAGE * (width // len(roots))
            nodes = explorer.explore(root, partial(_options, explorer, unseen), seen)
            following = []
            for node in islice(nodes, states):
                if explorer.is_solved(node.state):
                    return node
                if option := _next_stage(game, node.state, unseen):
                    state = game.sweep(game.play(node.state, option, 1))
                    score = explorer.scores.of(state) + per_move * node.moves
                    following.append((score, Node(state, (node.trail, option), node.moves)))
            for score, node in nsmallest(_SIBLINGS, following, key=lambda one: one[0]):
                reached.append((score, len(reached), node))
        roots = [node for _, _, node in nsmallest(width, reached)]
    return None


_SIBLINGS = 4


def _next_stage(game: Game, state: State, unseen: int) -> Option:
    """Deal a row, draw until `unseen` cards are left, or turn the waste over. Empty at the end."""
    _, _, talon, clock = state
    if not talon:
        return ()
    if game.rows:
        return (0, STOCK, WASTE, 0)
    begun = clock - clock % PASS
    if unseen:
        return (0, STOCK, WASTE, begun + len(talon) - unseen)
    return (0, STOCK, WASTE, begun + PASS) if begun + PASS < game.clock_limit else ()


def _options(explorer: Explorer, unseen: int, state: State) -> list[Option]:
    places = explorer.places(state)
    options = explorer.table_options(state, places)
    if not explorer.game.rows:
        _, _, talon, clock = state
        within_reach = range(max(0, clock % PASS - 1), len(talon) - unseen)
        options += explorer.talon_options(state, places, within_reach)
    return options
