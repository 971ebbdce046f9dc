"""Train the expert's weights. It saves as it goes, and the same command carries on from there."""

import argparse
import pickle
import time
from collections import deque
from pathlib import Path

import numpy as np

from training.network import Floats, Inputs, Network
from training.selfplay import play_round

_ROUND = 50  # matches between two spells of learning
_KEPT_ROUNDS = 30
_BATCH, _BATCHES = 256, 120
_FIRST_RATE, _LAST_RATE = 2e-3, 5e-5
_ROUNDS_PER_SAVE = 20


class Run:
    """All that the rest of a training depends on."""

    def __init__(self, seed: int, matches: int) -> None:
        self.seed, self.rounds, self.done = seed, -(-matches // _ROUND), 0
        self.chance = np.random.default_rng(seed)
        self.network = Network(self.chance)
        self.lessons: deque[tuple[Inputs, Floats]] = deque(maxlen=_KEPT_ROUNDS)

    def advance(self) -> None:
        self.lessons.append(play_round(self.network, f"{self.seed} {self.done}", _ROUND))
        suits = np.concatenate([inputs.suits for inputs, _ in self.lessons])
        numbers = np.concatenate([inputs.numbers for inputs, _ in self.lessons])
        targets = np.concatenate([targets for _, targets in self.lessons])
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * self.done / self.rounds
        for batch in self.chance.integers(len(targets), size=(_BATCHES, _BATCH)):
            self.network.learn(Inputs(suits[batch], numbers[batch]), targets[batch], rate)
        self.done += 1


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all."""
    draft = path.with_suffix(".part")
    draft.write_bytes(content)
    draft.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="for weights.json and the saved run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--matches", type=int, default=30_000)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    saved = options.folder / f"run-{options.seed}-{options.matches}.pickle"
    run = pickle.loads(saved.read_bytes()) if saved.exists() else Run(options.seed, options.matches)
    while run.done < run.rounds:
        run.advance()
        if run.done % _ROUNDS_PER_SAVE == 0 or run.done == run.rounds:
            _write(options.folder / "weights.json", run.network.as_json().encode())
            _write(saved, pickle.dumps(run))
            print(f"{run.done * _ROUND} matches, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
