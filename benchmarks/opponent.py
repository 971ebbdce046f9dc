"""The computer against a player that makes a random useful move until none is left."""

import argparse
import math
import time
from collections import Counter
from random import Random
from typing import get_args

from solitaire.rules.analysis import useful_moves
from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import DRAW
from solitaire.rules.play import play, play_all
from solitaire.rules.position import Position
from solitaire.rules.variants import MATCH
from solitaire.solver.players.opponent import Level, choose_turn


def random_turn(position: Position, chance: Random) -> Position:
    # Useful moves can undo each other, so one that leads back to an earlier layout is left out.
    seen = {position.layout}
    while not position.result:
        moves = useful_moves(position)
        chance.shuffle(moves)
        following = (play(position, move) for move in moves)
        after = next((one for one in following if one.layout not in seen), None)
        if after is None:
            return play(position, DRAW)
        seen.add(after.layout)
        position = after
    return position


def play_match(number: int, seat: int, level: Level) -> tuple[int | None, float]:
    """The winner, and the processor time of the computer's slowest turn."""
    position = numbered_deal(MATCH, number).start()
    chance = Random(number * 2 + seat)
    slowest = 0.0
    while not position.result:
        if position.turn == seat:
            began = time.process_time()
            turn = choose_turn(position, level, chance.getrandbits(32))
            slowest = max(slowest, time.process_time() - began)
            position = play_all(position, turn)
        else:
            position = random_turn(position, chance)
    return position.result.winner, slowest


def measure(level: Level, numbers: range) -> str:
    deals: list[Counter[str]] = []
    slowest = 0.0
    for number in numbers:
        deals.append(Counter())
        for seat in (0, 1):
            winner, seconds = play_match(number, seat, level)
            deals[-1]["drawn" if winner is None else "won" if winner == seat else "lost"] += 1
            slowest = max(slowest, seconds)
    total = sum(deals, Counter[str]())
    decided = max(1, total["won"] + total["lost"])
    share = total["won"] / decided
    # The two games of a deal are not independent, so the error is taken over deals.
    squares = sum((one["won"] - share * (one["won"] + one["lost"])) ** 2 for one in deals)
    margin = 1.96 * math.sqrt(squares) / decided
    return (
        f"{level}: won {total['won']}, lost {total['lost']}, drawn {total['drawn']};"
        f" {share:.1%} of decided games (95% interval {max(0, share - margin):.1%} to"
        f" {min(1, share + margin):.1%}); slowest turn {slowest * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", action="append", choices=get_args(Level), help="default: all")
    parser.add_argument("--first", type=int, default=1, help="the first deal number")
    parser.add_argument("--deals", type=int, default=1000, help="each is played from both seats")
    options = parser.parse_args()
    for level in options.level or get_args(Level):
        print(measure(level, range(options.first, options.first + options.deals)), flush=True)


if __name__ == "__main__":
    main()
