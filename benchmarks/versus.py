"""Processor time of a tap in chat and a move at the table: this checkout against a commit.

Each is a bot process with a loopback Discord and a store of its own. They take turns of a few
dozen moves, so that the machine's moods hit both alike. The time is the bot's and its workers'.
"""

import argparse
import asyncio
import random
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path

from aiohttp.test_utils import unused_port

from benchmarks.load import processes
from benchmarks.players import Player
from benchmarks.tables import Match
from bot.host.app import new_event_loop
from tests.loopback.process import ROOT, BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.web import client_for

Turn = Callable[[], Awaitable[int]]  # returns how many moves it made

_MATCHES = 16
_TAPS = 24  # in a turn
_STOCK = (
    "import asyncio, sys, benchmarks.players as p; print(asyncio.run(p.stock_store(*sys.argv[1:])))"
)


class Side:
    def __init__(self, bot: BotProcess, players: list[Player], matches: list[Match]) -> None:
        self.bot, self._players, self._matches = bot, players, matches
        self.turns: dict[str, Turn] = {
            "A tap in chat": self._tap,
            "A move at the table": self._move_in_turn,
            f"A move at the table, {_MATCHES} at once": self._move_at_once,
        }

    async def _tap(self) -> int:
        for number in range(_TAPS):
            await self._players[number % len(self._players)].move()
        return _TAPS

    async def _move_in_turn(self) -> int:
        return sum([await one.move() is not None for one in self._matches * 3])

    async def _move_at_once(self) -> int:
        async def thrice(match: Match) -> int:
            return sum([await match.move() is not None for _ in range(3)])

        return sum(await asyncio.gather(*map(thrice, self._matches)))

    def seconds(self) -> float:
        return sum(sum(one.cpu_times()[:4]) for one in processes(self.bot))


def unpack(commit: str, folder: str) -> Path:
    archive = subprocess.run(
        ["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True
    )
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Path(folder)


async def open_side(stack: AsyncExitStack, source: Path, database: str) -> Side:
    folder, port = stack.enter_context(tempfile.TemporaryDirectory()), unused_port()
    # Each commit makes its own store, as it can't open a later one's.
    stocking = [sys.executable, "-c", _STOCK, database, folder]
    database = await asyncio.to_thread(subprocess.check_output, stocking, cwd=source, text=True)
    url = f"http://127.0.0.1:{port}/"
    settings = {"DATABASE_URL": database.strip(), "TABLE_URL": url, "TABLE_PORT": port}
    discord = await stack.enter_async_context(LoopbackDiscord(check_limits=False, log_size=0))
    bot = await stack.enter_async_context(
        BotProcess(discord, folder, settings | {"PYTHONPATH": source})
    )
    door = await stack.enter_async_context(client_for(url)), url
    matches = [Match(discord, number) for number in range(_MATCHES)]
    for match in matches:
        await match.sit((door, door))
    players = [
        Player(discord, random.Random(1), "double", numbered=True),
        Player(discord, random.Random(2), "klondike", numbered=True),
        Player(discord, random.Random(3), "match"),
    ]
    return Side(bot, players, matches)


async def compare(sides: list[Side], name: str, rounds: int) -> list[float]:
    """Each side's milliseconds for a move. A first round warms them up."""
    seconds, moves = dict.fromkeys(sides, 0.0), dict.fromkeys(sides, 0)
    for number in range(rounds + 1):
        for side in sides[:: 1 if number % 2 else -1]:
            before, made = side.seconds(), await side.turns[name]()
            if number:
                seconds[side] += side.seconds() - before
                moves[side] += made
    return [1000 * seconds[side] / moves[side] for side in sides]


async def main(commit: str, rounds: int, databases: list[str]) -> None:
    async with AsyncExitStack() as stack:
        other = unpack(commit, stack.enter_context(tempfile.TemporaryDirectory()))
        sides = [
            await open_side(stack, source, database)
            for source, database in zip((ROOT, other), databases, strict=True)
        ]
        print(f"| Processor time | This checkout | {commit} | Ratio |\n|---|---|---|---|")
        for name in sides[0].turns:
            ours, theirs = await compare(sides, name, rounds)
            print(f"| {name} | {ours:.2f} ms | {theirs:.2f} ms | {ours / theirs:.2f} |", flush=True)
        for side in sides:
            assert "Traceback" not in side.bot.log, side.bot.log


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument(
        "--databases", nargs=2, default=["", ""], help="two empty ones' URLs (default: SQLite)"
    )
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main(**vars(parser.parse_args())))
