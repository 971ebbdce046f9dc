"""Matches at the live table: the time from sending a move until the rival's socket has it.

Each player moves every `--every` seconds, give or take half, so a match moves twice as often.
Every match also has a board in chat, which the bot keeps redrawing. After each crowd, as many
sockets send a view at the same rate through a bare relay. Reads memory as Linux reports it.
"""

import argparse
import asyncio
import gc
import random
import re
import sys
import tempfile
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from statistics import median
from typing import Any

import orjson
from aiohttp import ClientSession, ClientWebSocketResponse
from aiohttp.test_utils import unused_port

from benchmarks.load import megabytes, processor_seconds, spread
from benchmarks.players import stock_store
from bot.host.app import new_event_loop
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.loopback.world import Channel, User
from tests.support.web import client_for

Json = dict[str, Any]
Door = tuple[ClientSession, str]  # a process's table, and its address
Move = Callable[[], Awaitable[float | None]]

WARM_UP = 10  # seconds


class Socket:
    """Always read, as a page's is: otherwise the bot's pings would go unanswered."""

    def __init__(self, socket: ClientWebSocketResponse) -> None:
        self.send_json, self.send_str = socket.send_json, socket.send_str
        self._inbox: asyncio.Queue[Json] = asyncio.Queue()
        self.view: Json = {}  # the newest that has come
        self._reading = asyncio.create_task(self._read(socket))

    async def _read(self, socket: ClientWebSocketResponse) -> None:
        async for frame in socket:
            self._inbox.put_nowait(message := orjson.loads(frame.data))
            if message["type"] == "view":
                self.view = message

    async def until(self, kind: str) -> Json:
        async with asyncio.timeout(60):
            while (message := await self._inbox.get())["type"] != kind:
                pass
        return message


async def sign_in(
    discord: LoopbackDiscord, user: User, channel: Channel, door: Door
) -> ClientWebSocketResponse:
    (http, url), offer = door, (await discord.slash(user, channel, "table")).message
    (link,) = re.findall(r"#link=([\w-]+)", str(offer.components))
    async with http.post(f"{url}sign-in", json={"link": link}) as answer:
        session = (await answer.json())["session"]
    socket = await http.ws_connect(f"{url}socket")
    await socket.send_json({"type": "hello", "session": session})
    return socket


class Match:
    """Two players, who mostly send a card home if they can, and otherwise move at random."""

    def __init__(self, discord: LoopbackDiscord, number: int) -> None:
        self._discord, self._chance = discord, random.Random(number)
        self._channel = discord.channel(discord.guild(shard=number % discord.shards))
        self._users = [discord.user("Ann"), discord.user("Ben")]
        self._sockets: list[Socket] = []
        self.views: list[Json] = []

    async def sit(self, doors: Sequence[Door]) -> None:
        for user, door in zip(self._users, doors, strict=True):
            self._sockets.append(Socket(await sign_in(self._discord, user, self._channel, door)))
        await self._deal()

    async def _deal(self) -> None:
        discord, (ann, ben) = self._discord, self._users
        terms = {"opponent": ben, "pace": "relaxed"}  # no clock runs out while the others sit down
        asked = await discord.slash(ann, self._channel, "challenge", **terms).finished()
        card = await discord.until(
            lambda: asked.reply.buttons and asked.reply
        )  # if it was deferred
        accept = card.button("Accept")
        await discord.click(ben, card, accept).finished()
        self.views = []
        for socket in self._sockets:
            await socket.send_json({"type": "open", "id": "open", "game": accept.split(":")[1]})
            await socket.until("done")
            self.views.append(socket.view)  # a match may be shown as dealt first

    async def move(self) -> float | None:
        """Seconds, or None if a new match had to be dealt."""
        if self.views[0]["status"] != "running":
            await self._deal()
            return None
        own = 0 if self.views[0]["legal"] else 1
        view, rival = self.views[own], 1 - own
        moves = [one["move"] for one in view["legal"]]
        home = [one for one in moves if one.endswith("-f") and self._chance.random() < 0.9]
        command = {"type": "command", "id": uuid.uuid4().hex, "name": "play"}
        command |= {"game": view["game"], "version": view["version"]}
        began = time.perf_counter()
        await self._sockets[own].send_json({**command, "move": self._chance.choice(home or moves)})
        self.views[rival] = await self._sockets[rival].until("view")
        seconds = time.perf_counter() - began
        self.views[own] = await self._sockets[own].until("view")
        assert (await self._sockets[own].until("done"))["outcome"] == "ok"
        assert self.views[rival]["version"] == self.views[own]["version"] > view["version"]
        return seconds


async def timed(moves: Sequence[Move], every: float, seconds: float) -> list[float]:
    """Milliseconds for each move that is made in this time."""
    times, chance, end = [], random.Random(0), time.monotonic() + seconds

    async def keep_moving(move: Move) -> None:
        await asyncio.sleep(chance.uniform(0, every))
        while (began := time.monotonic()) < end:
            if (taken := await move()) is not None:
                times.append(taken * 1000)
            await asyncio.sleep(every * chance.uniform(0.5, 1.5) - (time.monotonic() - began))

    gc.freeze()  # or this process's own pauses would be timed
    await asyncio.gather(*map(keep_moving, moves))
    return times


async def relayed(sockets: Sequence[Socket], view: str) -> float:
    own, rival = sockets
    began = time.perf_counter()
    await own.send_str(view)
    await rival.until("view")
    seconds = time.perf_counter() - began
    await own.until("view")
    return seconds


@asynccontextmanager
async def relay_for(matches: Sequence[Match]) -> AsyncIterator[list[Move]]:
    port = unused_port()
    relay = await asyncio.create_subprocess_exec(
        sys.executable, "-um", "benchmarks.relay", str(port), stdout=asyncio.subprocess.PIPE
    )
    try:
        await asyncio.wait_for(relay.stdout.readline(), 60)  # it says that it is running
        async with client_for(url := f"http://127.0.0.1:{port}/") as http:
            moves: list[Move] = []
            for room, match in enumerate(matches):
                sockets = [Socket(await http.ws_connect(f"{url}{room}")) for _ in match.views]
                moves.append(partial(relayed, sockets, orjson.dumps(match.views[0]).decode()))
            yield moves
    finally:
        relay.kill()
        await relay.wait()


async def open_door(
    stack: AsyncExitStack, discord: LoopbackDiscord, shard: int, database: str
) -> tuple[BotProcess, Door]:
    port, folder = unused_port(), stack.enter_context(tempfile.TemporaryDirectory())
    url = f"http://127.0.0.1:{port}/"
    settings = {"DATABASE_URL": database, "TABLE_URL": url, "TABLE_PORT": port}
    settings |= {"SHARD_COUNT": discord.shards, "SHARD_IDS": shard}
    bot = await stack.enter_async_context(BotProcess(discord, folder, settings))
    return bot, (await stack.enter_async_context(client_for(url)), url)


@asynccontextmanager
async def open_tables(
    processes: int, database: str
) -> AsyncIterator[tuple[LoopbackDiscord, Sequence[BotProcess], Sequence[Door]]]:
    async with AsyncExitStack() as stack:
        database = await stock_store(database, stack.enter_context(tempfile.TemporaryDirectory()))
        discord = LoopbackDiscord(shards=processes, check_limits=False, log_size=0)
        await stack.enter_async_context(discord)
        opened = [await open_door(stack, discord, shard, database) for shard in range(processes)]
        bots, doors = zip(*opened, strict=True)
        yield discord, bots, doors


async def main(
    players: list[int], every: float, seconds: float, processes: int, database: str
) -> None:
    async with open_tables(processes, database) as (discord, bots, doors):
        matches: list[Match] = []
        for crowd in players:
            while len(matches) * 2 < crowd:
                matches.append(Match(discord, len(matches)))
                await matches[-1].sit((doors[0], doors[-1]))
            # Or the first picture of every board in chat would fall into the same few seconds.
            await timed([one.move for one in matches], every / 2, WARM_UP)
            before = [processor_seconds(bot)[bot.pid] for bot in bots]
            times = await timed([one.move for one in matches], every / 2, seconds)
            used = sum(processor_seconds(bot)[bot.pid] for bot in bots) - sum(before)
            print(f"{crowd} players, moves: {spread(times)}")
            print(f"  ms of the bot's CPU a move: {used / len(times) * 1000:.1f}")
            print(f"  PSS, RSS, each PSS, in MB: {[*map(megabytes, bots)]}")
            async with relay_for(matches) as moves:
                floor = median(await timed(moves, every / 2, 5))
            print(f"  medians: {median(times):.2f} ms, the relay {floor:.2f} ms,", end=" ")
            print(f"ratio {median(times) / floor:.0f}", flush=True)
        assert not any("Traceback" in bot.log for bot in bots), [bot.log for bot in bots]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[500], help="growing crowds")
    parser.add_argument("--every", type=float, default=2)
    parser.add_argument("--seconds", type=float, default=60, help="for each crowd")
    parser.add_argument("--processes", type=int, choices=(1, 2), default=1, help="2: one a seat")
    parser.add_argument("--database", default="", help="an empty one's URL (default: SQLite)")
    gc.set_threshold(10_000, 10, 1000)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main(**vars(parser.parse_args())))
