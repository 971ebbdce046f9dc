"""One bot process under a steady crowd, on loopback. Reads memory as Linux reports it.

Of ten players, six play solo and ask for a hint on one tap in fifty, one plays the computer,
and three taps come from matches. Each player's taps are `--every` seconds apart, give or take half.
"""

import argparse
import asyncio
import gc
import random
import time
from collections import Counter
from contextlib import suppress
from statistics import median, quantiles

import psutil

from benchmarks.players import Player, open_bot
from bot.host.app import new_event_loop
from tests.loopback.interactions import NoAnswer
from tests.loopback.process import BotProcess

_MIX = ["double"] * 3 + ["milligan-harp"] * 2 + ["klondike", "computer"] + ["match"] * 3
_DEFERRED = (5, 6)
_GONE = 0  # no process has this id


class Tally:
    def __init__(self) -> None:
        self.first: list[float] = []  # ms to the first answer
        self.whole: dict[str, list[float]] = {}  # ms to the board, by kind of tap
        self.events: Counter[str] = Counter()


async def keep_playing(player: Player, chance: random.Random, every: float, tally: Tally) -> None:
    await asyncio.sleep(chance.uniform(0, every))
    while True:
        began = time.monotonic()
        try:
            tap = await player.act()
        except NoAnswer:
            tally.events["unanswered"] += 1
            continue
        tally.first.append(tap.latency * 1000)
        kind = "new game" if not tap.source else "hint" if "💡" in tap.reply.text else "move"
        tally.whole.setdefault(kind, []).append((time.monotonic() - began) * 1000)
        tally.events["deferred"] += tap.answer_type in _DEFERRED
        tally.events["told to try again"] += "Try again" in tap.reply.text
        await asyncio.sleep(every * chance.uniform(0.5, 1.5) - (time.monotonic() - began))


def processes(bot: BotProcess) -> list[psutil.Process]:
    """The bot, multiprocessing's own helper, and the workers in the order in which they began."""
    return [psutil.Process(bot.pid), *sorted(bot.children(), key=lambda one: one.pid)]


def megabytes(bot: BotProcess) -> tuple[int, int, list[int]]:
    """All processes with shared pages counted once (PSS) and each time, and the PSS of each."""
    sizes = []
    for one in processes(bot):
        with suppress(psutil.NoSuchProcess):  # a search worker that has just made way
            sizes.append(one.memory_full_info())
    shares = [one.pss / 1e6 for one in sizes]
    return round(sum(shares)), round(sum(one.rss for one in sizes) / 1e6), list(map(round, shares))


def processor_seconds(bot: BotProcess) -> Counter[int]:
    """By process id, for the bot's processes and this one. Workers that have ended are `_GONE`."""
    everyone = (psutil.Process(), *processes(bot))
    seconds = Counter({one.pid: sum(one.cpu_times()[:2]) for one in everyone})
    seconds[_GONE] = sum(psutil.Process(bot.pid).cpu_times()[2:4])
    return seconds


def spread(times: list[float]) -> str:
    p99 = quantiles(times, n=100, method="inclusive")[-1] if times[1:] else times[0]
    return f"{len(times):,}: median {median(times):.0f} ms, p99 {p99:.0f}, most {max(times):.0f}"


async def main(players: int, every: float, taps: int, database: str) -> None:
    tally, peak = Tally(), (0, 0)
    async with open_bot(database) as (discord, bot), asyncio.TaskGroup() as group:
        crowd = [
            Player(discord, random.Random(number), _MIX[number % len(_MIX)], hints=0.02)
            for number in range(players)
        ]
        for player in crowd:
            await player.move()  # they sit down one by one, and that is not measured
        gc.freeze()  # or this process's own pauses would be timed
        gc.set_threshold(10_000, 10, 1000)
        chance = random.Random(0)
        tasks = [group.create_task(keep_playing(one, chance, every, tally)) for one in crowd]
        began, before = time.monotonic(), processor_seconds(bot)
        stolen = psutil.cpu_times().steal
        for tenth in range(1, 11):
            while len(tally.first) < taps * tenth / 10:
                await asyncio.sleep(2)
                now = await asyncio.to_thread(megabytes, bot)
                peak = tuple(map(max, peak, now[:2]))
            print(f"{len(tally.first):,} taps: PSS, RSS, each PSS, in MB: {now}", flush=True)
        seconds, used = time.monotonic() - began, processor_seconds(bot) - before
        stolen = psutil.cpu_times().steal - stolen
        pids = [_GONE, *(one.pid for one in (psutil.Process(), *processes(bot)))]
        for task in tasks:
            task.cancel()
    print(f"peak MB: {peak}; {seconds:.0f} s; {dict(tally.events)}")
    print(f"stolen by the VM's host: {stolen / seconds:.0%} of a core")
    gone, own, main, *workers = (round(used[pid] / len(tally.first) * 1000, 1) for pid in pids)
    print(
        f"ms of CPU a tap: the bot {main}, its workers {workers}, those that have ended {gone},"
        f" this benchmark {own}"
    )
    print("first answer,", spread(tally.first))
    for kind, times in tally.whole.items():
        print(f"board after a {kind},", spread(times))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--every", type=float, default=5)
    parser.add_argument("--taps", type=int, default=50_000)
    parser.add_argument("--database", default="", help="an empty one's URL (default: SQLite)")
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main(**vars(parser.parse_args())))
