"""Reviews games that a careless player has not won, within the time that the bot allows."""

import argparse
import time
from collections import Counter
from random import Random
from statistics import median

from solitaire.rules.analysis import useful_moves
from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import Deal, numbered_deal
from solitaire.rules.legality import why_not
from solitaire.rules.moves import DRAW, FOUNDATION
from solitaire.rules.play import play
from solitaire.rules.records import Record
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.reviews.reviewing import SEARCH_SECONDS
from solitaire.solver.advice import review
from solitaire.solver.advice.dealer import DAILY_VARIANTS, winnable_deal

_MOST_MOVES = 600


def careless_game(deal: Deal, chance: Random) -> Record:
    """Random useful moves, never a take-back, until a whole pass brings none."""
    position, opening = autoplay(deal.start())
    moves, idle = list(opening), 0
    while len(moves) < _MOST_MOVES and not position.result:
        useful = [move for move in useful_moves(position) if move.source != FOUNDATION]
        move, idle = (chance.choice(useful), 0) if useful else (DRAW, idle + 1)
        if why_not(position, move) or idle > len(position.layout.stock + position.layout.waste) + 1:
            break
        position, automatic = autoplay(play(position, move))
        moves += [move, *automatic]
    return Record(deal, tuple(moves))


def outcome_of(record: Record, plan: str) -> str:
    until, found = time.process_time() + SEARCH_SECONDS, review.begin(record, [plan])
    while not found.is_searched and (left := until - time.process_time()) > 0:
        found = review.advance(record, found, left)
    if found.is_exact:
        return f"move named ({review.look_at_hidden_cards(record, found).sight})"
    if found.won == len(record.moves):
        return "still winnable"
    return "no loss proven" if found.lost is None else "lost within a stretch"


def measure(key: str, games: int) -> str:
    outcomes: Counter[str] = Counter()
    times: list[float] = []
    number = 0
    while len(times) < games:
        number += 1
        if not (winnable := winnable_deal(key, [number])):
            continue
        record = careless_game(numbered_deal(SOLO_VARIANTS[key], number), Random(number))
        if not record.last_position().result:
            began = time.process_time()
            outcomes[outcome_of(record, winnable[1])] += 1
            times.append(time.process_time() - began)
    counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    return f"{key}: {counts}; median {median(times):.1f} s, slowest {max(times):.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=SOLO_VARIANTS, help="default: dailies'")
    parser.add_argument("--games", type=int, default=30)
    options = parser.parse_args()
    for key in options.game or DAILY_VARIANTS:
        print(measure(key, options.games), flush=True)


if __name__ == "__main__":
    main()
