import asyncio
import random
import socket

import aiohttp
import pytest

from data.backups import back_up
from tests.loopback.process import BotProcess
from tests.support.playing import Drawer
from tests.support.waiting import eventually


async def test_kill_9_under_load_loses_and_doubles_no_answered_move(discord, bot, store):
    chance, channel = random.Random(9), discord.channel()
    players = [await Drawer(discord, channel).start() for _ in range(8)]
    for _ in range(3):
        tasks = [asyncio.create_task(player.keep_drawing()) for player in players]
        goal = sum(player.shown for player in players) + chance.randint(16, 48)
        await discord.until(lambda goal=goal: sum(player.shown for player in players) >= goal)
        await bot.kill()
        for task in tasks:
            task.cancel()
        await discord.until(lambda: not bot.children())
        await bot.start()
        for player in players:
            stored = await player.stored(store)
            assert player.shown <= stored <= min(player.shown + 1, player.sent)
            await player.draw().finished()
            assert player.shown == await player.stored(store) >= stored
    assert all(player.shown >= 3 for player in players)
    assert discord.counts["sync_commands", 200] == 1
    # This portal has user installs off.
    assert all(one["integration_types"] == [0] for one in discord.commands)
    assert {"challenge", "Challenge to Solitaire"} < {one["name"] for one in discord.commands}


async def test_sigterm_finishes_what_is_under_way_and_turns_the_rest_away(discord, bot, store):
    player = await Drawer(discord, discord.channel()).start()
    slow = discord.delay("callback", 1)
    under_way = player.draw()
    await discord.until(lambda: slow.hits)
    ending = asyncio.create_task(bot.terminate())

    async def turns_away():
        return "restarting" in (await discord.slash(player.user, player.channel, "help")).reply.text

    await eventually(turns_away)
    assert "restarting" in (await player.draw()).reply.text
    await under_way
    assert await ending == 0 and player.shown == await player.stored(store) == 1
    await discord.until(lambda: not bot.children())


async def test_a_second_bot_on_the_same_file_is_refused_and_a_backup_is_not(
    discord, bot, tmp_path, sqlite_url
):
    player = await Drawer(discord, discord.channel()).start()
    second = await BotProcess(discord, tmp_path).start(wait=False)
    assert await second.wait() == 1
    assert "another bot is running" in second.log and len(second.log.splitlines()) == 1
    assert await back_up(sqlite_url, tmp_path / "copy", overwrite=False) == 1
    await player.draw().finished()
    assert player.shown == 1


@pytest.mark.parametrize("gateway_only", [False, True])
async def test_a_rejected_token_gets_one_clear_line(discord, store, tmp_path, gateway_only):
    discord.reject_token(gateway_only=gateway_only)
    bot = await BotProcess(discord, tmp_path).start(wait=False)
    assert await bot.wait() == 78
    (line,) = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert "Discord rejected DISCORD_TOKEN" in line and discord.token not in bot.log


async def test_a_crash_loop_cannot_use_up_the_logins(discord, store, tmp_path):
    discord.logins_left = 100
    bot = await BotProcess(discord, tmp_path).start(wait=False)
    await bot.logged("Only 100 logins are left today: waiting 72 s")
    assert await bot.terminate() == 0 and "Ready" not in bot.log


async def test_health_and_metrics(discord, store, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = {"HEALTH_PORT": port, "LOG_LEVEL": "DEBUG"}
    async with (
        BotProcess(discord, tmp_path, env) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def becomes(status):
            async def is_so():
                return (await http.get("/health")).status == status

            await eventually(is_so)

        async def has_counted_it():
            metrics = await (await http.get("/metrics")).text()
            return 'solitaire_interactions_total{name="draw",outcome="ok"} 1.0' in metrics

        await becomes(200)
        await (await Drawer(discord, discord.channel()).start()).draw().finished()
        await eventually(has_counted_it)
        async with discord.gateway.door:
            await discord.drop_gateway()
            await becomes(503)
        await becomes(200)
    assert discord.token not in bot.log and "interaction-token" not in bot.log


async def test_a_changed_translation_has_the_commands_registered_again(discord, bot):
    (play,) = (one for one in discord.commands if one["name"] == "play")
    translated = dict(play["description_localizations"])
    assert {*translated} == {"de", "fr", "pt-BR", "es-ES", "es-419"}
    assert not play.get("name_localizations")
    play["description_localizations"]["de"] = "as an older version had it"
    await bot.terminate()
    await bot.start()
    (play,) = (one for one in discord.commands if one["name"] == "play")
    assert play["description_localizations"] == translated
