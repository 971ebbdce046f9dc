"""The bot as a process, on a PostgreSQL that freezes or has another bot on it."""

import asyncio
import time

import pytest

from data.store import open_store
from solitaire.service.dailies.calendar import day_of
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.dailies import stock_dailies
from tests.support.own_postgres import own_postgres
from tests.support.playing import Drawer


async def bot_on(url, discord, folder):
    async with open_store(url) as store:
        await stock_dailies(store, 4, day_of(int(time.time())))
    return BotProcess(discord, folder, {"DATABASE_URL": url})


@pytest.mark.parametrize("route", ["url", "pooled_url"])
async def test_a_frozen_database_gets_a_clear_answer_and_keeps_no_bot_alive(route, tmp_path):
    with own_postgres() as server:
        if not (url := getattr(server, route)):
            pytest.skip("needs PgBouncer")
        async with LoopbackDiscord() as discord, await bot_on(url, discord, tmp_path) as bot:
            players = [await Drawer(discord, discord.channel()).start() for _ in range(7)]
            with server.frozen():
                began = time.monotonic()
                taps = [player.draw().finished(15) for player in players + players[:1] * 3]
                for tap in await asyncio.gather(*taps):
                    assert "can't reach my saved games" in tap.reply.text
                answered = time.monotonic() - began
            for player in players:
                await player.draw().finished()
                assert player.shown == 1

            with server.frozen():
                await players[0].draw()  # its first answer only asks for time
                began = time.monotonic()
                assert await bot.terminate(20) == 0
    print(f"Answered in {answered:.1f} s, ended in {time.monotonic() - began:.1f} s")
    assert answered < 10 and "the database does not answer" in bot.log
    assert "Traceback" not in bot.log, bot.log


async def test_a_second_process_is_refused_but_not_one_after_kill_9(shared_url, tmp_path):
    async with LoopbackDiscord() as discord, await bot_on(shared_url, discord, tmp_path) as bot:
        player = await Drawer(discord, discord.channel()).start()
        second = BotProcess(discord, tmp_path, {"DATABASE_URL": shared_url})
        try:
            assert await (await second.start(wait=False)).wait() == 1
        finally:
            await second.close()
        assert "another bot is running" in second.log and len(second.log.splitlines()) == 1
        await bot.kill()
        await bot.start()
        await player.draw().finished()
        assert player.shown == 1
