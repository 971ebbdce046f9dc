"""How many numbered deals the solver decides, how fast, and how long its lines are."""

import argparse
import math
import sys
import time
from collections import Counter
from statistics import median

from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import DRAW
from solitaire.rules.play import play_all
from solitaire.rules.variants import SOLO_VARIANTS, Variant
from solitaire.solver.advice.gains import guess
from solitaire.solver.advice.hints import advise
from solitaire.solver.search.solving import solve

_OBVIOUS_MOVES = 50  # at most; the deal number decides how many
_Z = 1.96


def wilson(count: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    middle = count + _Z**2 / 2
    margin = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4)
    return (middle - margin) / (total + _Z**2), (middle + margin) / (total + _Z**2)


def measure(variant: Variant, numbers: range, seconds: float) -> str:
    verdicts: Counter[str] = Counter()
    times, card_moves, passes = [], [], []
    for number in numbers:
        start = numbered_deal(variant, number).start()
        began = time.process_time()
        solution = solve(start, seconds=seconds)
        times.append(time.process_time() - began)
        verdicts[solution.verdict] += 1
        if solution.verdict == "won":
            end = play_all(start, solution.moves)
            if not end.result:
                raise SystemExit(f"The line for {variant.key} deal {number} does not win")
            card_moves.append(sum(move != DRAW for move in solution.moves))
            passes.append(end.layout.redeals + 1)
    # The unknown deals count as lost for the one bound, and as won for the other.
    least = wilson(verdicts["won"], len(numbers))[0]
    most = wilson(len(numbers) - verdicts["lost"], len(numbers))[1]
    return (
        f"{variant.key:15} won {verdicts['won']} ({verdicts['won'] / len(numbers):.1%}),"
        f" lost {verdicts['lost']}, unknown {verdicts['unknown']};"
        f" winnable {least:.1%} to {most:.1%};"
        f" median {median(times) * 1000:.1f} ms, {median(card_moves or [0]):.0f} card moves,"
        f" {median(passes or [0]):.0f} passes"
    )


def measure_hints(variant: Variant, numbers: range) -> str:
    """A hint that has no plan to go by, after a player has made obvious moves for a while."""
    verdicts: Counter[str] = Counter()
    times = []
    for number in numbers:
        position = autoplay(numbered_deal(variant, number).start())[0]
        for _ in range(number % _OBVIOUS_MOVES):
            position = autoplay(play_all(position, guess(position)))[0]
        began = time.process_time()
        verdicts[advise(position, autoplay=True).verdict] += 1
        times.append(time.process_time() - began)
    return (
        f"{variant.key:15} won {verdicts['won']}, lost {verdicts['lost']},"
        f" unknown {verdicts['unknown']}; median {median(times) * 1000:.0f} ms,"
        f" {sum(one < 0.5 for one in times) / len(times):.0%} under 0.5 s,"
        f" slowest {max(times):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=SOLO_VARIANTS, help="default: all")
    parser.add_argument("--first", type=int, default=1, help="the first deal number")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=2, help="processor time for each deal")
    parser.add_argument("--hints", action="store_true", help="time hints, under their own budget")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.deals)
    for key in options.game or SOLO_VARIANTS:
        if options.hints:
            print(measure_hints(SOLO_VARIANTS[key], numbers), flush=True)
        else:
            print(measure(SOLO_VARIANTS[key], numbers, options.seconds), flush=True)
    if sys.platform == "linux":
        import resource

        print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()
