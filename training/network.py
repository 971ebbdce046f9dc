"""The expert's network in NumPy, with its gradients and Adam.

`solitaire/solver/players/expert/network.py` is the same network in plain Python.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire.solver.players.expert.features import NUMBERS, SUIT_ROWS, Features

Floats = NDArray[np.float32]

_SUIT_UNITS = _UNITS = 32
_DECAY = 0.02
_WHOLE = 2048  # the file holds whole numbers: weights times this


class Inputs(NamedTuple):
    suits: NDArray[np.int16]
    numbers: Floats


def stack(features: Sequence[Features]) -> Inputs:
    return Inputs(
        np.array([one.suits for one in features], np.int16),
        np.array([one.numbers for one in features], np.float32),
    )


class Network:
    def __init__(self, chance: np.random.Generator) -> None:
        def noise(spread: float, *shape: int) -> Floats:
            return chance.normal(0, spread, shape).astype(np.float32)

        self.weights = {
            "suit": noise(0.03, SUIT_ROWS, _SUIT_UNITS),
            "hidden": noise(0.12, _SUIT_UNITS + NUMBERS, _UNITS),
            "bias": noise(0.1, _UNITS),
            "output": noise(0.02, _UNITS, 2),
        }
        self.weights["suit"][0] = 0
        self._means = {name: np.zeros_like(one) for name, one in self.weights.items()}
        self._squares = {name: np.zeros_like(one) for name, one in self.weights.items()}
        self._steps = 0

    def _layers(self, inputs: Inputs) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        weights = self.weights
        suits = inputs.suits.reshape(-1, inputs.suits.shape[-1])
        rows = np.zeros((len(suits), SUIT_ROWS), np.float32)
        cells = suits + np.arange(len(suits))[:, None] * SUIT_ROWS
        np.add.at(rows.ravel(), cells.ravel(), np.float32(1))
        rows[:, 0] = 0
        by_suit = np.maximum(rows @ weights["suit"], 0).reshape(len(inputs.suits), -1, _SUIT_UNITS)
        joined = np.hstack([by_suit.sum(axis=1), inputs.numbers])
        hidden = np.maximum(joined @ weights["hidden"] + weights["bias"], 0)
        return rows, by_suit, joined, hidden, hidden @ weights["output"]

    def outputs(self, inputs: Inputs) -> Floats:
        return self._layers(inputs)[-1]

    def learn(self, inputs: Inputs, targets: Floats, rate: float) -> None:
        """One step: cross-entropy for the chance, and squared error for the margin."""
        rows, by_suit, joined, hidden, outputs = self._layers(inputs)
        outputs[:, 0] = (1 + np.tanh(outputs[:, 0] / 2)) / 2
        at_output = (outputs - targets) / len(targets)
        at_hidden = at_output @ self.weights["output"].T * (hidden > 0)
        at_suit = (at_hidden @ self.weights["hidden"][:_SUIT_UNITS].T)[:, None] * (by_suit > 0)
        gradients = {
            "suit": rows.T @ at_suit.reshape(-1, _SUIT_UNITS),
            "hidden": joined.T @ at_hidden,
            "bias": at_hidden.sum(axis=0),
            "output": hidden.T @ at_output,
        }
        self._steps += 1
        for name, gradient in gradients.items():
            mean, square = self._means[name], self._squares[name]
            mean += 0.1 * (gradient - mean)
            # The floor keeps these clear of the tiny floats on which a processor is slow.
            square += 0.001 * (gradient * gradient + 1e-16 - square)
            mean[np.abs(mean) < 1e-20] = 0
            step = mean / np.sqrt(square / (1 - 0.999**self._steps))
            self.weights[name] -= rate * (step + _DECAY * self.weights[name])

    def as_json(self) -> str:
        """A row a line. In the later layers, a row is the weights that lead into one unit."""
        layers = {name: one if name == "suit" else one.T for name, one in self.weights.items()}
        whole = {name: np.rint(one * _WHOLE).astype(int).tolist() for name, one in layers.items()}
        text = json.dumps({"one": _WHOLE, **whole}, separators=(",", ":"))
        return text.replace("],", "],\n") + "\n"
