"""The expert's network in NumPy, with its gradients and Adam.

`solitaire/solver/players/expert/network.py` is the same network in plain Python.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire.solver.players.expert.features import NUMBERS, Features
from training.traits import SUIT_ROWS, traits_of

Floats = NDArray[np.float32]

_SUIT_UNITS = _UNITS = 32
# The turns of a match are much alike. Without this pull to 0 it learns the matches by heart.
_PULLS = {"traits": 1e-4, "hidden": 1e-5, "bias": 0.0, "output": 1e-5}
_WHOLE = 2048  # the file holds whole numbers: weights times this


class Inputs(NamedTuple):
    suits: NDArray[np.int16]
    numbers: Floats


def stack(features: Sequence[Features]) -> Inputs:
    return Inputs(
        np.array([one.suits for one in features], np.int16),
        np.array([one.numbers for one in features], np.float32),
    )


def join(parts: Sequence[Inputs]) -> Inputs:
    suits, numbers = zip(*parts, strict=True)
    return Inputs(np.concatenate(suits), np.concatenate(numbers))


def _trait_table() -> Floats:
    """For each row of the first layer, its share of each trait."""
    rows = [traits_of(row) for row in range(SUIT_ROWS)]
    traits = dict.fromkeys(trait for row in rows for trait in row)
    return np.array([[row.get(trait, 0) for trait in traits] for row in rows], np.float32)


_TRAITS = _trait_table()


class Network:
    def __init__(self, chance: np.random.Generator) -> None:
        def noise(spread: float, *shape: int) -> Floats:
            return chance.normal(0, spread, shape).astype(np.float32)

        self.weights = {
            "traits": noise(0.03, _TRAITS.shape[1], _SUIT_UNITS),
            "hidden": noise(0.12, _SUIT_UNITS + NUMBERS, _UNITS),
            "bias": noise(0.1, _UNITS),
            "output": noise(0.02, _UNITS, 2),
        }
        self._suit = _TRAITS @ self.weights["traits"]
        self._means = {name: np.zeros_like(one) for name, one in self.weights.items()}
        self._squares = {name: np.zeros_like(one) for name, one in self.weights.items()}
        self._steps = 0

    def _layers(self, inputs: Inputs) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        weights = self.weights
        suits = inputs.suits.reshape(-1, inputs.suits.shape[-1])
        rows = np.zeros((len(suits), SUIT_ROWS), np.float32)
        cells = suits + np.arange(len(suits))[:, None] * SUIT_ROWS
        np.add.at(rows.ravel(), cells.ravel(), np.float32(1))
        by_suit = np.maximum(rows @ self._suit, 0).reshape(len(inputs.suits), -1, _SUIT_UNITS)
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
            "traits": _TRAITS.T @ (rows.T @ at_suit.reshape(-1, _SUIT_UNITS)),
            "hidden": joined.T @ at_hidden,
            "bias": at_hidden.sum(axis=0),
            "output": hidden.T @ at_output,
        }
        self._steps += 1
        for name, gradient in gradients.items():
            weights, mean, square = self.weights[name], self._means[name], self._squares[name]
            gradient += _PULLS[name] * weights
            mean += 0.1 * (gradient - mean)
            # The floors keep these clear of the tiny floats on which a processor is slow.
            square += 0.001 * (gradient * gradient + 1e-16 - square)
            mean[np.abs(mean) < 1e-20] = 0
            weights -= rate * mean / np.sqrt(square / (1 - 0.999**self._steps))
            weights[np.abs(weights) < 1e-10] = 0
        self._suit = _TRAITS @ self.weights["traits"]

    def as_json(self) -> str:
        """A row a line. In the later layers, a row is the weights that lead into one unit."""
        layers = {"suit": self._suit}
        layers |= {name: self.weights[name].T for name in ("hidden", "bias", "output")}
        whole = {name: np.rint(one * _WHOLE).astype(int).tolist() for name, one in layers.items()}
        text = json.dumps({"one": _WHOLE, **whole}, separators=(",", ":"))
        return text.replace("],", "],\n") + "\n"
