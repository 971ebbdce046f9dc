"""The bot's process, against what could keep chat from being answered or let a stranger in."""

import asyncio

import psutil
import pytest
from aiohttp.test_utils import unused_port

from bot.web import listening
from tests.loopback.process import BotProcess
from tests.loopback.table import link_in, post, table_settings
from tests.support.playing import game_id_of, start_match
from tests.support.web import Socket, client_for

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


@pytest.fixture
def low_soft_limit():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, before[1]))
    yield before[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


async def test_the_soft_limit_on_open_files_is_raised(discord, store, tmp_path, low_soft_limit):
    async with BotProcess(discord, tmp_path) as bot:
        soft, _ = psutil.Process(bot.pid).rlimit(resource.RLIMIT_NOFILE)
    assert soft == min(low_soft_limit, 8192)


async def test_connections_past_a_hard_limit_leave_chat_and_the_health_check_their_files(
    discord, store, tmp_path
):
    env = table_settings() | {"HEALTH_PORT": unused_port()}
    async with BotProcess(discord, tmp_path, env, target="tests.loopback.few_files:main") as bot:
        ports = [env["TABLE_PORT"]] * 450 + [env["HEALTH_PORT"]] * (2 * listening.CONNECTIONS)
        silent = [await asyncio.open_connection("127.0.0.1", port) for port in ports]
        for reader, _ in (silent[0], silent[450]):
            assert await asyncio.wait_for(reader.read(), 10) == b""
        play = discord.slash(discord.user(), discord.channel(), "play", deal="1")
        assert (await play.finished()).reply.button("Draw")
        async with client_for(env["TABLE_URL"]) as http:
            assert (await http.get(f"http://127.0.0.1:{env['HEALTH_PORT']}/metrics")).ok
            assert (await http.get(env["TABLE_URL"])).ok
        for _, writer in silent:
            writer.close()
    assert "Traceback" not in bot.log and "open files" not in bot.log


async def test_while_discord_does_not_say_who_is_a_member_one_plays_alone_but_posts_nothing(
    discord, store, tmp_path
):
    env, channel = table_settings(), discord.channel()
    url = env["TABLE_URL"]
    async with BotProcess(discord, tmp_path, env), client_for(url) as http:
        match, ann, _ = await start_match(discord, channel)
        game = game_id_of(match)
        await discord.click(ann, match, f"a:{game}::concede").finished()
        link = link_in((await discord.slash(ann, channel, "table").finished()).reply)
        _, answer = await post(url, "sign-in", {"link": link.partition("=")[2]})
        table = await Socket.connect(http, url, answer["session"])
        discord.fail("member", 503, times=None)
        refused = await table.ask(type="start", kind="rematch", game=str(game))
        assert refused["outcome"] == "refused" and "Try again" in refused["text"][0]
        assert (await table.ask(type="start", kind="computer", level="easy"))["outcome"] == "ok"

        privacy = (await discord.slash(ann, channel, "privacy").finished()).reply
        await discord.click(ann, privacy, privacy.button("Sign out everywhere")).finished()
        assert await table.until("nothing") == 4401
