"""Whether honest wins are called assisted for their line, and what the comparison costs.

The casual player wins consecutive dailies. Each win is compared, as the bot does it on SQLite, with
the day's proof and all of that day's earlier wins. Then each day's last win is copied by another.

`--crowd N` times the comparison instead, on a daily with N attempts: copies of 100 wins.
"""

import argparse
import asyncio
import datetime
import tempfile
import time
from collections import Counter
from itertools import count

from bot.host.workers import Workers
from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.dailies.assistance import is_known
from solitaire.service.dailies.lines import trail_of
from solitaire.service.dailies.model import DailyDeal
from solitaire.solver.advice.dealer import make_daily
from tests.support.lines import add_visits, casual_wins, is_known_line

_KINDS, _TIMED = 100, 20


async def measure(service: Service, key: str, wins: int, each_day: int) -> str:
    called: Counter[str] = Counter()
    game_ids = count(1)
    for offset in count():
        day = datetime.date(2027, 1, 1) + datetime.timedelta(offset)
        made = make_daily(key, day, b"benchmark")
        if made.grade == "hard":  # the casual player hardly ever wins those
            continue
        daily = DailyDeal(day, *made)
        for line in casual_wins(daily, min(each_day, wins - called["wins"])):
            called["honest"] += await is_known_line(service, daily, next(game_ids), line)
            called["wins"] += 1
        # As if it had been read from hints.
        await is_known_line(service, daily, next(game_ids), line, helped=True)
        called["copies"] += await is_known_line(service, daily, next(game_ids), line)
        called["days"] += 1
        if called["wins"] == wins:
            break
    return (
        f"{key}: {called['honest']} of {wins} honest wins assisted, and {called['copies']} of "
        f"{called['days']} copies"
    )


async def time_a_crowd(service: Service, key: str, attempts: int) -> str:
    day = datetime.date(2027, 1, 5)
    daily = DailyDeal(day, *make_daily(key, day, b"benchmark"))
    lines, start = casual_wins(daily, _KINDS + _TIMED), daily.deal.start()
    for kind, line in enumerate(lines[:_KINDS]):
        await add_visits(service, daily, range(kind, attempts, _KINDS), line)
    began = time.process_time()
    for line in lines[_KINDS:]:
        await is_known(service, daily, attempts, trail_of(day, start, line, [attempts] * len(line)))
    each = (time.process_time() - began) / _TIMED
    return f"{key}: {1000 * each:.0f} ms of processor time a win, among {attempts} attempts"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=("double", "klondike"))
    parser.add_argument("--wins", type=int, default=1000)
    parser.add_argument("--each-day", type=int, default=200)
    parser.add_argument("--crowd", type=int, metavar="N")
    options = parser.parse_args()
    for key in options.game or ("double", "klondike"):
        with tempfile.TemporaryDirectory() as folder, Workers() as workers:
            async with open_store(f"sqlite:///{folder}/lines.db") as store:
                service = Service(store, workers)
                if options.crowd:
                    print(await time_a_crowd(service, key, options.crowd))
                else:
                    print(await measure(service, key, options.wins, options.each_day))


if __name__ == "__main__":
    asyncio.run(main())
