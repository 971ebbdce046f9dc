"""Train the expert's weights. It saves as it goes, and the same command carries on from there."""

import argparse
import gc
import pickle
import time
from collections import deque
from pathlib import Path

import numpy as np

from training.network import Inputs, Network, join
from training.selfplay import Played, play_round, targets_of

_ROUND = 50  # matches between two spells of learning
_KEPT, _STUDIED = 6000, 250  # matches: the latest, and those of them that a spell learns from
_BATCH, _BATCHES = 256, 100
_FIRST_RATE, _LAST_RATE, _SLOWING = 1.5e-3, 3e-5, 360  # rounds from the one to the other
_SETTLING = 50  # the last rounds, over which the rate falls to nothing
_ROUNDS_PER_SAVE = 20


class Run:
    """All that the rest of a training depends on."""

    def __init__(self, seed: int, matches: int) -> None:
        self.seed, self.rounds, self.done = seed, -(-matches // _ROUND), 0
        self.chance = np.random.default_rng(seed)
        self.network = Network(self.chance)
        self.kept: deque[Played] = deque(maxlen=_KEPT)

    def advance(self) -> None:
        self.kept += play_round(self.network, f"{self.seed} {self.done}", _ROUND)
        # The later ones were played better, so they are picked more often.
        picks = self.chance.triangular(0, len(self.kept), len(self.kept), _STUDIED)
        studied = [self.kept[int(pick)] for pick in picks]
        suits, numbers = join([one.inputs for one in studied])
        targets = np.concatenate([targets_of(one, self.network) for one in studied])
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * min(self.done, _SLOWING) / _SLOWING
        rate *= min(1, (self.rounds - self.done) / _SETTLING)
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
    parser.add_argument("--matches", type=int, default=9000)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    saved = options.folder / f"run-{options.seed}-{options.matches}.pickle"
    run = pickle.loads(saved.read_bytes()) if saved.exists() else Run(options.seed, options.matches)
    gc.disable()  # nothing here makes a circle, and looking for one takes a third of the time
    while run.done < run.rounds:
        run.advance()
        if run.done % _ROUNDS_PER_SAVE == 0 or run.done == run.rounds:
            _write(options.folder / "weights.json", run.network.as_json().encode())
            _write(saved, pickle.dumps(run))
            print(f"{run.done * _ROUND} matches, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
