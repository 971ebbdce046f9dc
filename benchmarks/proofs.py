"""Is a position that a short cut calls lost ever winnable? Plain searches of small positions.

The short cuts are the relaxed game and the lazy search. The plain search tries every legal move.
"""

import argparse
from collections import Counter

from benchmarks.safe_rule import is_winnable
from solitaire.rules.snapshot import pack
from tests.support.endgames import FAMILIES
from tests.support.short_cuts import RELAXED_FAMILIES, STATES, calls_lost, small_positions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--family", action="append", choices=RELAXED_FAMILIES, help="default: all")
    parser.add_argument("--positions", type=int, default=4000, help="for each family")
    parser.add_argument("--cards", type=int, default=18, help="at most, outside the foundations")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for family in options.family or RELAXED_FAMILIES:
        truths: Counter[bool | None] = Counter()
        proven: Counter[str] = Counter()
        for position in small_positions(
            FAMILIES[family], options.positions, options.seed, options.cards
        ):
            winnable = is_winnable(position, STATES)
            truths[winnable] += 1
            for name, lost in calls_lost(position).items():
                if lost and winnable:
                    raise SystemExit(f"{name} calls a winnable position lost: {pack(position)}")
                proven[name] += lost and winnable is False
        shares = ", ".join(f"{name} proves {count}" for name, count in proven.items())
        print(
            f"{family:8} {truths[True]} winnable, none called lost;"
            f" {truths[False]} lost, {shares}; {truths[None]} too large",
            flush=True,
        )


if __name__ == "__main__":
    main()
