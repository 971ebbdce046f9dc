"""The expert against another level, each deal from both seats."""

import argparse
import math
import time
from collections import Counter
from statistics import mean, median, quantiles, stdev
from typing import NamedTuple, get_args

from solitaire.rules.deals import Deal, numbered_deal
from solitaire.rules.moves import Move
from solitaire.rules.play import play_all
from solitaire.rules.records import Record
from solitaire.rules.variants import MATCH
from solitaire.solver.players.expert.worth import ONE_LEG, Stakes
from solitaire.solver.players.opponent import Level, choose_turn


class Leg(NamedTuple):
    record: Record
    lead: int  # of seat 0
    end: str
    seconds: list[list[float]]  # of each seat's turns


def play_leg(deal: Deal, levels: tuple[Level, ...], seed: int, stakes: Stakes = ONE_LEG) -> Leg:
    """`stakes` are seat 0's."""
    position = deal.start()
    moves: list[Move] = []
    seconds: list[list[float]] = [[], []]
    while not position.result:
        seat, began = position.turn, time.process_time()
        own = stakes.for_rival if seat else stakes
        turn = choose_turn(position, levels[seat], seed + len(moves), own)
        seconds[seat].append(time.process_time() - began)
        position = play_all(position, turn)
        moves += turn
    first, second = position.layouts
    end = "stalled" if position.is_stalled else position.result.end
    return Leg(Record(deal, tuple(moves)), first.home - second.home, end, seconds)


def play_match(deal: Deal, levels: tuple[Level, ...], seed: int, two_legs: bool) -> list[Leg]:
    first = play_leg(deal, levels, seed, Stakes(leg_follows=two_legs))
    if not two_legs:
        return [first]
    swapped = deal._replace(hands=deal.hands[::-1])
    return [first, play_leg(swapped, levels, seed, Stakes(first.lead))]


def measure(rival: Level, numbers: range, two_legs: bool) -> str:
    scores, turns, seconds, ends = [], [], [], Counter[str]()
    for number in numbers:
        points = 0.0
        for seat in (0, 1):
            levels: tuple[Level, ...] = (rival, "expert") if seat else ("expert", rival)
            legs = play_match(numbered_deal(MATCH, number), levels, number, two_legs)
            lead = sum(leg.lead for leg in legs) * (-1 if seat else 1)
            points += 0.5 if lead == 0 else lead > 0
            for leg in legs:
                turns.append(sum(map(len, leg.seconds)))
                seconds += leg.seconds[seat]
                ends[leg.end] += 1
        scores.append(points / 2)
    # The two games of a deal are not independent, so the error is taken over deals.
    margin = 1.96 * stdev(scores) / math.sqrt(len(scores))
    shares = ", ".join(f"{count / len(turns):.0%} {end}" for end, count in ends.most_common())
    return (
        f"against {rival}: {mean(scores):.1%} ± {margin:.1%}, a tie as half;"
        f" median {median(turns):.0f} turns a leg; {shares}; a turn takes"
        f" {mean(seconds) * 1000:.1f} ms, {quantiles(seconds, n=100)[-1] * 1000:.0f} ms at the"
        f" 99th percentile, {max(seconds) * 1000:.0f} ms at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rival", choices=get_args(Level), default="hard")
    parser.add_argument("--first", type=int, default=1, help="the first deal number")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--legs", type=int, choices=(1, 2), default=1)
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.deals)
    print(measure(options.rival, numbers, options.legs == 2))


if __name__ == "__main__":
    main()
