"""The search that leaves nothing out, so that a position is lost if it finds no win."""

from itertools import islice

from solitaire.rules.moves import STOCK, WASTE
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.explorer import Explorer, Node, Option
from solitaire.solver.search.packed import Action, Game, State
from solitaire.solver.search.scoring import weights_for

# The states that it may keep, which bounds its memory.
_ROOM = 50_000


class CompleteSearch:
    """Tries every legal move, take-backs too, and never sends a card home unasked."""

    _SWEEPS = False

    def __init__(self, game: Game, start: State, budget: Budget) -> None:
        self.lost = False
        self._start = start
        self._explorer = Explorer(game, weights_for(game.variant), budget, sweeps=self._SWEEPS)
        self._seen: dict[bytes, int] = {}
        self._nodes = self._explorer.explore(Node(start), self._options, self._seen, self._key)

    @property
    def full(self) -> bool:
        return len(self._seen) >= _ROOM

    def advance(self, states: int) -> Action | None:
        """Go on for so many more states. Returns a win if one is among them."""
        states = min(states, max(0, _ROOM - len(self._seen)))
        for node in islice(self._nodes, states):
            if self._explorer.is_solved(node.state):
                return self._explorer.actions(self._start, node)
            states -= 1
        self.lost = states > 0
        return None

    def _key(self, state: State) -> bytes:
        return self._explorer.game.key(state)

    def _options(self, state: State) -> list[Option]:
        explorer, talon = self._explorer, state[2]
        places = explorer.places(state)
        options = explorer.table_options(state, places)
        if not explorer.game.rows:
            options += explorer.talon_options(state, places, range(len(talon)))
        elif talon:
            options.append((0, STOCK, WASTE, 0))
        return options
