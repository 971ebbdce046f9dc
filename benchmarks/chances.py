"""How good the win chance is on a level's games against itself, and how the coach judges it."""

import argparse
import time
from collections import Counter, defaultdict
from statistics import mean, stdev
from typing import get_args

from benchmarks.expert import play_leg
from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import DRAW
from solitaire.rules.variants import MATCH
from solitaire.solver.advice.chances import SCALE
from solitaire.solver.advice.coach import coach
from solitaire.solver.players.expert.choosing import look
from solitaire.solver.players.expert.worth import ONE_LEG, chance_of
from solitaire.solver.players.opponent import Level
from solitaire.solver.players.seen import seen_of

_STAGES = {"deal": 0.0, "quarter": 0.25, "half": 0.5, "three quarters": 0.75}
_SAMPLES = 12  # positions of each game, spread evenly, for the calibration
_BINS = 10

Forecasts = list[tuple[float, float]]  # log-odds for the seat on turn, and the points that it got


def brier(forecasts: Forecasts, scale: float) -> float:
    return mean((chance_of(scale * odds) - points) ** 2 for odds, points in forecasts)


def calibration_error(forecasts: Forecasts, scale: float) -> float:
    """The mean gap between chance and outcome, over tenths of the chance."""
    gaps: defaultdict[int, float] = defaultdict(float)
    for odds, points in forecasts:
        chance = chance_of(scale * odds)
        gaps[min(_BINS - 1, int(chance * _BINS))] += chance - points
    return sum(map(abs, gaps.values())) / len(forecasts)


def measure_chances(level: Level, numbers: range) -> str:
    stages: defaultdict[float, Forecasts] = defaultdict(list)
    for number in numbers:
        leg = play_leg(numbered_deal(MATCH, number), (level, level), number)
        points = 0.5 if leg.lead == 0 else float(leg.lead > 0)
        before = zip(leg.record.positions(), (DRAW, *leg.record.moves), strict=True)
        turns = [position for position, last in before if last == DRAW and not position.result]
        for share in (step / _SAMPLES for step in range(_SAMPLES)):
            position = turns[int(share * len(turns))]
            odds = look(seen_of(position), ONE_LEG)[0].worth.odds
            stages[share].append((odds, 1 - points if position.turn else points))
    every = [one for stage in stages.values() for one in stage]
    scores = ", ".join(f"{name} {brier(stages[at], SCALE):.3f}" for name, at in _STAGES.items())
    fitted = min((step / 50 for step in range(10, 65)), key=lambda one: brier(every, one))
    return (
        f"{level}, scale {SCALE}: Brier {scores}; calibration error"
        f" {calibration_error(every, SCALE) * 100:.1f} points; best scale {fitted}"
    )


def measure_coach(level: Level, numbers: range) -> str:
    """Against the expert, from each seat in turn. Fair cards give a mean luck of 0."""
    costs, lucks, named, seconds, reasons = [], [], [], [], Counter[str]()
    for number in numbers:
        seat = number % 2
        levels: tuple[Level, ...] = ("expert", level) if seat else (level, "expert")
        record = play_leg(numbered_deal(MATCH, number), levels, number).record
        began = time.process_time()
        coaching = coach(record)
        seconds.append(time.process_time() - began)
        costs.append(coaching.costs[seat] * 100)
        lucks.append(coaching.luck * (-100 if seat else 100))
        named.append(len(coaching.mistakes[seat]))
        reasons.update(str(one.reason.code) for one in coaching.mistakes[seat])
    return (
        f"{level}: choices cost {mean(costs):.0f} points, and luck gives {mean(lucks):+.0f}"
        f" ± {1.96 * stdev(lucks) / len(lucks) ** 0.5:.0f}; {mean(named):.1f} turns named, none"
        f" in {named.count(0) / len(named):.0%}; {mean(seconds):.2f} s a game, at most"
        f" {max(seconds):.2f} s; reasons {dict(reasons.most_common())}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", action="append", choices=get_args(Level), help="default: hard")
    parser.add_argument("--first", type=int, default=1, help="the first deal number")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--coach", action="store_true", help="review the games instead")
    options = parser.parse_args()
    measure = measure_coach if options.coach else measure_chances
    for level in options.level or ["hard"]:
        print(measure(level, range(options.first, options.first + options.deals)), flush=True)


if __name__ == "__main__":
    main()
