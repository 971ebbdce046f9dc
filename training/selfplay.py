"""Matches of the network against itself, side by side, and what there is to learn from them."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np

from solitaire.rules.deals import seeded_deal
from solitaire.rules.play import play_all
from solitaire.rules.position import Position
from solitaire.rules.variants import MATCH
from solitaire.solver.players.expert.features import Features, features_of
from solitaire.solver.players.expert.options import Option, options_of
from solitaire.solver.players.expert.worth import (
    CARDS_PER_UNIT,
    Stakes,
    Worth,
    chance_of,
    merit,
    worth_of,
)
from solitaire.solver.players.seen import seen_of
from training.network import Floats, Inputs, Network, stack

_OPTIONS = 16  # far fewer than in play: it costs little strength, and most of the time
_SECOND_LEGS, _CARRIED_SPREAD = 0.3, 12
_NOISE = 0.04  # on each merit, so that close seconds are tried too
_LAMBDA = 0.85


class _Choice(NamedTuple):
    """Worths are seat 0's."""

    after: Position
    features: Features
    taken: Worth
    best: Worth


@dataclass
class _Match:
    position: Position
    carried: int  # by seat 0
    choices: list[_Choice] = field(default_factory=list)

    def carried_by(self, seat: int) -> int:
        return -self.carried if seat else self.carried


def play_round(network: Network, seed: str, count: int) -> tuple[Inputs, Floats]:
    """Play that many matches. No numbered deal is among them."""
    chance = Random(seed)
    matches = [
        _Match(
            seeded_deal(MATCH, f"training {seed} {number}".encode()).start(),
            round(chance.gauss(0, _CARRIED_SPREAD)) if chance.random() < _SECOND_LEGS else 0,
        )
        for number in range(count)
    ]
    while running := [match for match in matches if not match.position.result]:
        looks = [_look(match) for match in running]
        inputs = stack([one for _, features in looks for one in features])
        outputs = iter(network.outputs(inputs).tolist())
        for match, (options, features) in zip(running, looks, strict=True):
            _choose(match, options, features, [next(outputs) for _ in options], chance)
    lessons = [lesson for match in matches for lesson in _lessons(match)]
    targets = np.array([target for _, target in lessons], np.float32)
    return stack([features for features, _ in lessons]), targets


def _look(match: _Match) -> tuple[list[Option], list[Features]]:
    position, unseen = seen_of(match.position)
    options = options_of(position, _OPTIONS)
    return options, [
        features_of(one.after, unseen, match.carried_by(one.after.turn)) for one in options
    ]


def _choose(
    match: _Match,
    options: list[Option],
    features: list[Features],
    outputs: list[tuple[float, float]],
    chance: Random,
) -> None:
    seat = match.position.turn
    stakes = Stakes(match.carried_by(seat))
    worths = [
        worth_of(option.after, seat, stakes.carried, output)
        for option, output in zip(options, outputs, strict=True)
    ]
    merits = [merit(option, worth, stakes) for option, worth in zip(options, worths, strict=True)]
    noisy = [one + chance.gauss(0, _NOISE) for one in merits]
    taken, best = noisy.index(max(noisy)), merits.index(max(merits))
    pair = [worths[at].for_rival if seat else worths[at] for at in (taken, best)]
    match.choices.append(_Choice(options[taken].after, features[taken], *pair))
    match.position = play_all(match.position, options[taken].moves)


def _lessons(match: _Match) -> list[tuple[Features, tuple[float, float]]]:
    """TD(λ), from the end back. What a noisy choice gave away is not held against earlier ones."""
    end = worth_of(match.position, 0, match.carried, (0, 0))
    chance, margin = chance_of(end.odds), end.margin
    lessons = []
    for after, features, taken, best in reversed(match.choices):
        if not after.result:
            gain = (margin - after.layouts[0].home + after.layouts[1].home) / CARDS_PER_UNIT
            lessons.append((features, (1 - chance, -gain) if after.turn else (chance, gain)))
        chance = chance_of(best.odds) + _LAMBDA * (chance - chance_of(taken.odds))
        chance = max(0.0, min(1.0, chance))
        margin = best.margin + _LAMBDA * (margin - taken.margin)
    return lessons
