"""The rounds of a large Swiss: processor time to start each, and what the bot asks of Discord.

The bot is a real process. A round has started once it is paired, dealt and called in chat. Each
match is then opened by both players, and resigned by one.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from collections.abc import Sequence

import psutil

from benchmarks.load import processor_seconds
from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import day_of
from solitaire.service.tournaments import keeping, organising
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.dailies import stock_dailies
from tests.support.tournaments import boss, lower_ids_win
from tests.support.waiting import eventually


def used(bot: BotProcess) -> float:
    """By the bot and its workers."""
    seconds = processor_seconds(bot)
    return sum(seconds.values()) - seconds[psutil.Process().pid]


def peak(moments: Sequence[float], window: float) -> int:
    return max((sum(0 <= later - one < window for later in moments) for one in moments), default=0)


async def main(players: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with (
            LoopbackDiscord() as discord,
            open_store(f"sqlite:///{folder}/solitaire.sqlite3") as store,
        ):
            await stock_dailies(store, 4, day_of(int(time.time())))
            async with BotProcess(discord, folder) as bot:
                await play(discord, bot, Service(store, None), players)
                assert "Traceback" not in bot.log and not discord.violations, bot.log
    # Answers to interactions have no limit.
    limited = [one for one in discord.requests if one.path.startswith(("/channels", "/guilds"))]
    in_channel = [one.received_at for one in limited if one.path.startswith("/channels")]
    print(f"requests that count: {dict(Counter(one.route for one in limited))}")
    print(
        f"most in one second: {peak([one.received_at for one in limited], 1)} (Discord allows 50)"
    )
    print(f"most to the channel in five seconds: {peak(in_channel, 5)}")


async def play(discord: LoopbackDiscord, bot: BotProcess, service: Service, players: int) -> None:
    channel = discord.channel()
    users = [discord.user(f"Player {number}") for number in range(players)]
    card = (await discord.slash(users[0], channel, "tournament", format="swiss").finished()).reply
    for user in users[1:]:
        await discord.click(user, card, card.button("Join")).finished()
    tournament = await keeping.get(service, int(card.button("Join").split(":")[1]))

    async def between_rounds() -> bool:
        return (await keeping.get(service, tournament.id)).status != "playing"

    while tournament.has_rounds_to_come:
        number, before, began = len(tournament.rounds) + 1, used(bot), time.perf_counter()
        await organising.start(service, boss(tournament), tournament.id)

        def calls(number: int = number) -> list:
            return [one for one in channel.history if f"**Round {number} " in one.content]

        await discord.until(lambda: sum(one.content.count("<@") for one in calls()) == players, 60)
        seconds, waited = used(bot) - before, time.perf_counter() - began
        print(f"round {number}: {seconds:.2f} s of processor time, called after {waited:.1f} s")
        for user in users:
            await discord.click(user, calls()[0], calls()[0].button("My board")).finished()
        tournament = await keeping.get(service, tournament.id)
        await lower_ids_win(service, tournament)
        await eventually(between_rounds, 60)
    await discord.until(
        lambda: any(one.attachments for one in channel.history if not one.ephemeral)
    )
    print(f"messages in the channel: {sum(not one.ephemeral for one in channel.messages)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=64)
    asyncio.run(main(**vars(parser.parse_args())))
