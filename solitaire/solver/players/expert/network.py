"""The learned value of a position, in plain Python. `python -m training` makes the weights.

One small layer looks at each suit by itself. A second takes the sum of those, with the numbers.
"""

import json
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from solitaire.solver.players.expert.features import Features

_Rows = list[list[float]]


class _Weights(NamedTuple):
    suit: _Rows
    hidden: _Rows
    bias: list[float]
    output: _Rows


@cache
def _weights() -> _Weights:
    stored = json.loads(files(__package__).joinpath("weights.json").read_bytes())

    def scaled(rows: list[list[int]]) -> _Rows:
        return [[weight / stored["one"] for weight in row] for row in rows]

    suit, hidden, output = (scaled(stored[name]) for name in ("suit", "hidden", "output"))
    return _Weights(suit, hidden, scaled([stored["bias"]])[0], output)


def outputs(features: Features) -> tuple[float, float]:
    """For the seat on turn: the log-odds of a win, and by how much its lead will grow."""
    weights = _weights()
    suits = [_suit_layer(tuple(rows)) for rows in features.suits]
    inputs = [*map(sum, zip(*suits, strict=True)), *features.numbers]
    hidden = [
        max(0.0, sum(map(mul, row, inputs), bias))
        for row, bias in zip(weights.hidden, weights.bias, strict=True)
    ]
    odds, gain = (sum(map(mul, row, hidden)) for row in weights.output)
    return odds, gain


@lru_cache(maxsize=256)  # most moves leave most suits as they were
def _suit_layer(rows: tuple[int, ...]) -> list[float]:
    weights = _weights().suit
    totals = map(sum, zip(*[weights[row] for row in rows if row], strict=True))
    return [total if total > 0 else 0.0 for total in totals]
