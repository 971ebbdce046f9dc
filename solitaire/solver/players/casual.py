"""A simple player who can't see hidden cards and never thinks ahead. It measures a deal."""

from random import Random

from solitaire.rules.moves import FOUNDATION, STOCK, WASTE
from solitaire.rules.position import Position
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.explorer import Explorer
from solitaire.solver.search.packed import DOWN, Game, State, fits_home
from solitaire.solver.search.scoring import Weights

# No weight depends on a card's rank, so a face-down card's face changes no choice.
_BLIND = Weights(card=1, down=8, broken=4, column=2)
_WHIM = 8  # how much better a move can be and still be passed over
_OVERLOOKS = 0.1  # how often a waste card that fits is drawn past


class CasualPlayer:
    """Makes any move that gains something at once, and draws when there is none.

    For games with row deals or unlimited passes.
    """

    def __init__(self, position: Position) -> None:
        self.game = Game(position.variant)
        self._explorer = Explorer(self.game, _BLIND, Budget(None), sweeps=True)
        self._start = self.game.pack(position)
        self._waste = len(position.layout.waste)

    def play(self, seed: int) -> tuple[int, int]:
        """Play one game. Returns how many cards are left, and how many of those are face down."""
        # Only `random()` is promised to give the same numbers in every version of Python.
        chance = Random(seed)
        state = self._play_columns(self._start, chance)
        if self.game.rows:
            while state[2]:
                state = self._play_columns(self.game.play(state, (STOCK, WASTE, 0)), chance)
        else:
            state = self._play_stock(state, chance)
        cards = b"".join(state[0]) + state[2]
        return len(cards), sum(face >= DOWN for face in cards)

    def _play_columns(self, state: State, chance: Random) -> State:
        explorer = self._explorer
        while True:
            options = explorer.table_options(state, explorer.places(state))
            gains = [option for option in options if option[0] < 0]
            if not gains:
                return state
            best = min(gains, key=lambda option: option[0] + _WHIM * chance.random())
            state = self.game.play(state, best[1:])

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
            state = self._play_columns(self.game.play(state, (WASTE, target, waste)), chance)
            places = self._explorer.places(state)
        return state
