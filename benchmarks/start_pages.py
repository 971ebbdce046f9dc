"""What idle start pages cost the bot, and whom a change in one server wakes.

Every player is listed, so each page shows the others of its server. Each pings every 20 s, as the
page does.
"""

import argparse
import asyncio
import time
import uuid

from benchmarks.load import processor_seconds
from benchmarks.tables import Socket, open_tables, sign_in
from bot.host.app import new_event_loop
from tests.loopback.process import BotProcess

_PING = 20  # seconds
_SETTLE = 5


async def ping(sockets: list[Socket]) -> None:
    while True:
        for socket in sockets:
            await socket.send_json({"type": "ping"})
            await asyncio.sleep(_PING / len(sockets))


async def share_of_a_core(bot: BotProcess, seconds: float) -> float:
    began, before = time.monotonic(), processor_seconds(bot)[bot.pid]
    await asyncio.sleep(seconds)
    return (processor_seconds(bot)[bot.pid] - before) / (time.monotonic() - began)


async def main(pages: int, servers: int, seconds: float, database: str) -> None:
    async with open_tables(1, database) as (discord, (bot,), (door,)):
        await asyncio.sleep(_SETTLE)
        alone = await share_of_a_core(bot, seconds)
        channels, sockets = [discord.channel() for _ in range(servers)], []
        for number in range(pages):
            user, channel = discord.user(f"Player {number}"), channels[number % servers]
            sockets.append(socket := Socket(await sign_in(discord, user, channel, door)))
            await socket.send_json({"type": "settings", "id": "0", "changes": {"listed": True}})
            await socket.until("done")
        for socket in sockets:
            await socket.send_json({"type": "lobby"})
            await socket.until("lobby")
        pinging = asyncio.create_task(ping(sockets))
        await asyncio.sleep(_SETTLE)
        idle = await share_of_a_core(bot, seconds)
        print(
            f"Of a core: {alone:.1%} with no page, {idle:.1%} with {pages}, {idle - alone:.1%} more"
        )

        pinging.cancel()
        before = processor_seconds(bot)[bot.pid]
        woken = [asyncio.create_task(socket.until("lobby")) for socket in sockets]
        await sockets[0].send_json({"type": "start", "kind": "challenge", "id": uuid.uuid4().hex})
        await asyncio.gather(*woken[::servers])
        used = processor_seconds(bot)[bot.pid] - before
        await asyncio.sleep(_SETTLE)
        own = len(woken[::servers])
        others = sum(one.done() for one in woken) - own
        print(
            f"A challenge woke its server's {own} pages in {used * 1000:.0f} ms of processor time,"
        )
        print(f"and {others} of the other {pages - own}")
        for one in woken:
            one.cancel()
        assert "Traceback" not in bot.log, bot.log


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--servers", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--database", default="", help="an empty one's URL (default: SQLite)")
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main(**vars(parser.parse_args())))
