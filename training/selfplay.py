"""Matches of the network against itself, side by side, and what there is to learn from them."""

from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from solitaire.rules.deals import seeded_deal
from solitaire.rules.play import play_all
from solitaire.rules.position import Position
from solitaire.rules.variants import MATCH
from solitaire.solver.players.expert.features import Features, features_of
from solitaire.solver.players.expert.options import Option, options_of
from solitaire.solver.players.expert.worth import CARDS_PER_UNIT, Stakes, merit, worth_of
from solitaire.solver.players.seen import seen_of
from training.network import Floats, Inputs, Network, stack

_OPTIONS = 16  # far fewer than in play: it costs little strength, and most of the time
_SECOND_LEGS, _CARRIED_SPREAD = 0.25, 12
_NOISE = 0.03  # on each merit, so that close seconds are tried too
_LAMBDA = 0.85


class Played(NamedTuple):
    """A match, as the position after each choice. Leads and the outcome are seat 0's."""

    inputs: Inputs
    sides: Floats  # 1 where seat 0 is on turn, or else -1
    leads: Floats
    outcome: tuple[int, int]  # 1, 0 or -1 on the totals, and the last lead


@dataclass
class _Match:
    position: Position
    carried: int  # by seat 0
    steps: list[tuple[Position, Features]] = field(default_factory=list)

    def carried_by(self, seat: int) -> int:
        return -self.carried if seat else self.carried

    def played(self) -> Played:
        steps, total = self.steps, _lead(self.position) + self.carried
        return Played(
            stack([features for _, features in steps]),
            np.array([1 - 2 * position.turn for position, _ in steps], np.float32),
            np.array([_lead(position) for position, _ in steps], np.float32),
            ((total > 0) - (total < 0), _lead(self.position)),
        )


def _lead(position: Position) -> int:
    return position.layouts[0].home - position.layouts[1].home


def play_round(network: Network, seed: str, count: int) -> list[Played]:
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
    return [match.played() for match in matches if match.steps]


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
    merits = [
        merit(option, worth_of(option.after, seat, stakes.carried, output), stakes)
        + chance.gauss(0, _NOISE)
        for option, output in zip(options, outputs, strict=True)
    ]
    taken = merits.index(max(merits))
    if not options[taken].after.result:
        match.steps.append((options[taken].after, features[taken]))
    match.position = play_all(match.position, options[taken].moves)


def targets_of(played: Played, network: Network) -> Floats:
    """TD(λ), by what the network makes of the match today: the chance, and the lead's growth."""
    inputs, sides, leads, outcome = played
    odds, gain = network.outputs(inputs).T
    values = np.column_stack([sides * np.tanh(odds / 2), leads + sides * gain * CARDS_PER_UNIT])
    surprises = np.diff(values, axis=0, append=np.array([outcome], np.float32))
    points, margins = values.T + [_faded(one) for one in surprises.T.tolist()]
    targets = [(1 + sides * points) / 2, sides * (margins - leads) / CARDS_PER_UNIT]
    return np.column_stack(targets).astype(np.float32)


def _faded(surprises: list[float]) -> list[float]:
    """For each step, the sum of the surprises from there on, in which later ones count less."""
    return list(accumulate(reversed(surprises), lambda later, one: one + _LAMBDA * later))[::-1]
