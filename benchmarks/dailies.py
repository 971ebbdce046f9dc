"""Makes consecutive daily deals of each game and proves each by replay."""

import argparse
import datetime
import time
from statistics import mean

from solitaire.solver.advice.dealer import (
    DAILY_VARIANTS,
    check_daily,
    count_card_moves,
    grade_of,
    make_daily,
)


def measure(key: str, first: datetime.date, days: int, secret: bytes) -> str:
    times, pars = [], []
    scores: dict[str, list[float]] = {"easy": [], "medium": [], "hard": []}
    for offset in range(days):
        day = first + datetime.timedelta(offset)
        began = time.process_time()
        daily = make_daily(key, day, secret)
        times.append(time.process_time() - began)
        if not check_daily(daily.deal, daily.proof) or grade_of(key, daily.score) != daily.grade:
            raise SystemExit(f"The {key} deal of {day} is not what it claims to be")
        scores[daily.grade].append(daily.score)
        pars.append(count_card_moves(daily.proof))
    grades = ", ".join(
        f"{len(values)} {grade} (mean score {mean(values):.2f})"
        for grade, values in scores.items()
        if values
    )
    return (
        f"{key}: {days} of {days} proven; mean {mean(times):.2f} s, slowest {max(times):.2f} s;"
        f" mean par {mean(pars):.0f}; {grades}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=DAILY_VARIANTS, help="default: all")
    parser.add_argument("--first", type=datetime.date.fromisoformat, default="2027-01-01")
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--secret", default="benchmark", help="stands for an installation's")
    options = parser.parse_args()
    for key in options.game or DAILY_VARIANTS:
        print(measure(key, options.first, options.days, options.secret.encode()), flush=True)


if __name__ == "__main__":
    main()
