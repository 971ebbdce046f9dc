"""A simple player who can't see hidden cards and never thinks ahead. It measures a deal."""

from random import Random

from solitaire.rules.moves import FOUNDATION, STOCK, WASTE, Move
from solitaire.rules.position import Position
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.explorer import Explorer
from solitaire.solver.search.lines import write_out
from solitaire.solver.search.packed import DOWN, Action, Game, State, fits_home
from solitaire.solver.search.scoring import Weights
from solitaire.solver.search.steps import Table, steps_of_actions

# No weight depends on a card's rank, so a face-down card's face changes no choice.
_BLIND = Weights(
    card=1,
    down=8,
    broken=4,
    blocks=0,
    depth=0,
    suit=0,
    column=2,
    footing=0,
    tangle=0,
    talon=0,
    move=0,
)
_WHIM = 8  # how much better a move can be and still be passed over
_OVERLOOKS = 0.1  # how often a waste card that fits is drawn past


class CasualPlayer:
    """Makes any move that gains something at once, and draws when there is none.

    For games with row deals or unlimited passes.
    """

    def __init__(self, position: Position) -> None:
        self._game = Game(position.variant)
        self._explorer = Explorer(self._game, _BLIND, Budget(None), sweeps=True)
        self._position, self._start = position, self._game.pack(position)
        self._actions: list[int] = []  # of the last game
        self._waste = len(position.layout.waste)

    def play(self, seed: int) -> tuple[int, int]:
        """Play one game. Returns how many cards are left, and how many of those are face down."""
        # Only `random()` is promised to give the same numbers in every version of Python.
        chance, self._actions = Random(seed), []
        state = self._play_columns(self._start, chance)
        if self._game.rows:
            while state[2]:
                state = self._play_columns(self._make(state, (STOCK, WASTE, 0)), chance)
        else:
            state = self._play_stock(state, chance)
        cards = b"".join(state[0]) + state[2]
        return len(cards), sum(face >= DOWN for face in cards)

    def winning_line(self, seed: int) -> tuple[Move, ...] | None:
        """The moves of that game, if it is won."""
        if self.play(seed)[0]:
            return None
        table = Table(self._game, self._position)
        return write_out(self._position, steps_of_actions(table, self._actions))

    def _make(self, state: State, action: Action) -> State:
        self._actions += action
        return self._game.play(state, action)

    def _play_columns(self, state: State, chance: Random) -> State:
        explorer = self._explorer
        while True:
            options = explorer.table_options(state, explorer.places(state))
            gains = [option for option in options if option[0] < 0]
            if not gains:
                return state
            best = min(gains, key=lambda option: option[0] + _WHIM * chance.random())
            state = self._make(state, best[1:])

    def _play_stock(self, state: State, chance: Random) -> State:
        waste, idle = self._waste, 0
        places = self._explorer.places(state)
        while (talon := state[2]) and idle <= len(talon):
            targets = []
            if waste:
                face = talon[waste - 1]
                targets = [FOUNDATION] if fits_home(state[1], face) else places.get(face >> 1, [])
            idle = 0 if targets else idle + 1
            if not targets or chance.random() < _OVERLOOKS:
                waste = waste % len(talon) + 1
                continue
            waste -= 1
            target = targets[int(chance.random() * len(targets))]
            state = self._play_columns(self._make(state, (WASTE, target, waste)), chance)
            places = self._explorer.places(state)
        return state
