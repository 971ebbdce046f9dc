"""From a click to its answer, with each bot as a real process against the loopback Discord.

The things that are compared take turns, click by click, so that the machine's moods hit all alike.
"""

import argparse
import asyncio
import random
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from statistics import median, quantiles

from benchmarks.players import Player, open_bot
from tests.loopback.process import FLOOR_BOT, BotProcess
from tests.loopback.server import LoopbackDiscord

_PAUSE = 0.01  # lets a bot finish what it does after answering


async def in_turns(rounds: int, **clickers: Callable[[], Awaitable[float]]) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in clickers}
    for _ in range(rounds):
        for name, click in clickers.items():
            times[name].append(await click() * 1000)
            await asyncio.sleep(_PAUSE)
    for name, found in times.items():
        print(f"{name}: median {median(found):.1f} ms, p95 {quantiles(found, n=20)[-1]:.1f} ms")
    return {name: median(found) for name, found in times.items()}


async def against_the_floor(stack: AsyncExitStack, discord: LoopbackDiscord, rounds: int) -> None:
    other = await stack.enter_async_context(LoopbackDiscord(check_limits=False))
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    await stack.enter_async_context(BotProcess(other, folder, target=FLOOR_BOT))
    user = other.user()
    board = (await other.slash(user, other.channel(), "play")).message

    async def floor() -> float:
        return (await other.click(user, board, board.button("Draw"))).latency

    solo, match = (
        Player(discord, random.Random(1), numbered=True),
        Player(discord, random.Random(2), "match"),
    )
    medians = await in_turns(rounds, floor=floor, solo=solo.move, match=match.move)
    for name in ("solo", "match"):
        print(f"{name} / floor: {medians[name] / medians['floor']:.2f}")


async def late_against_early(discord: LoopbackDiscord, rounds: int) -> None:
    """All draw from one layout. Past the first pass, a board also lists the stock's cards."""

    async def drawn(times: int) -> Callable[[], Awaitable[float]]:
        user = discord.user()
        board = (await discord.slash(user, discord.channel(), "play", deal="3")).message

        async def draw() -> float:
            return (await discord.click(user, board, board.button("Draw"))).latency

        for _ in range(times):
            await draw()
        return draw

    late, middling = await drawn(2000), await drawn(100)
    young = [await drawn(15) for _ in range(rounds // 10)]
    turns = (draw for draw in young for _ in range(10))
    medians = await in_turns(
        len(young) * 10, move_20=lambda: next(turns)(), move_200=middling, move_2000=late
    )
    print(f"move 2,000 / move 20: {medians['move_2000'] / medians['move_20']:.2f}")


async def main(rounds: int) -> None:
    async with AsyncExitStack() as stack:
        discord, _ = await stack.enter_async_context(open_bot())
        await against_the_floor(stack, discord, rounds)
        await late_against_early(discord, rounds // 3)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=900)
    asyncio.run(main(parser.parse_args().rounds))
