"""The visit through `TABLE_URL`, behind proxies that are set up well and badly."""

import asyncio
import logging
import socket
import ssl
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.host.settings import settings_of
from bot.host.table import serve_table
from bot.host.table_check import TableWatch, new_session, visit_table
from data.store import open_store
from solitaire.service.context import Service
from tests.support.certificates import self_signed
from tests.support.tunnel import answer, replacing, tunnel_to, without


@pytest.fixture
async def behind(sqlite_url, workers):
    @asynccontextmanager
    async def behind(rewrite=str, path="", ssl=None, **running):
        """`running` has the settings in which the bot that answers differs."""
        async with tunnel_to(port := unused_port(), rewrite, ssl) as tunnel:
            url = tunnel.url + path
            ours = {"discord_token": "a.b.c", "table_url": url, "table_port": str(port)}
            tunnel.settings = settings_of(ours)
            async with serve_table(Service(store, workers), settings_of(ours | running)):
                yield tunnel

    async with open_store(sqlite_url) as store:
        yield behind


async def failures(settings, http=None):
    async with http or new_session() as http:
        return [f"{step}: {cure}" async for step, cure in visit_table(settings, http) if cure]


def only(part, response):
    return lambda head: response if part in head.partition("\r")[0] else head


@pytest.mark.parametrize(
    ("path", "rewrite"),
    [
        ("", str),
        ("/cards", str),
        ("/cards/", replacing("/cards/?", "/")),
        ("/cards", replacing("/cards", "/")),
        ("/games/kärten", str),
    ],
    ids=["root", "left on", "taken off", "doubled slash", "deep"],
)
async def test_a_path_works_whatever_the_proxy_does_with_it(behind, path, rewrite):
    async with behind(rewrite, path) as tunnel:
        assert await failures(tunnel.settings) == []


@pytest.mark.parametrize(
    ("rewrite", "cure"),
    [
        (only("/", answer(502)), "can't reach the bot (502)"),
        (only("/", answer(401)), "refuses visitors"),
        (only("/", answer(200, "Welcome to nginx")), "is not the table's page"),
        (only("/", answer(302, Location="/login?key=1")), "/login. If that is the table"),
        (only("/", answer(302, Location="http://[")), "is not the table's page"),
        (only("/proof", answer(404)), "Only the page gets through"),
        (only(".js", answer(200, Content_Type="text/html")), "boot.js gives 200, as text/html"),
        (only("POST", answer(405)), "pass on posts"),
        (without("Upgrade"), "does not pass WebSockets on"),
        (only("/cards ", answer(200)), "In Caddy: redir /cards /cards/"),
    ],
)
async def test_each_fault_of_a_proxy_gets_its_cure(behind, rewrite, cure):
    async with behind(rewrite, "/cards") as tunnel:
        (failure,) = await failures(tunnel.settings)
    assert cure in failure


async def test_a_bot_with_other_settings_does_not_pass(behind):
    async with behind(discord_token="x.y.z") as tunnel:
        (failure,) = await failures(tunnel.settings)
        assert "Another bot answers" in failure
    async with behind(table_url="http://127.0.0.1:1") as tunnel:
        post, line = await failures(tunnel.settings)
        assert "restart the bot" in post and "Origin header" in line


async def test_each_way_of_not_getting_there_gets_its_cure(behind, tmp_path):
    async def cure(url, http=None):
        (failure,) = await failures(settings_of({"discord_token": "a", "table_url": url}), http)
        return failure

    class NoNames(aiohttp.ThreadedResolver):
        async def resolve(self, *_, **__):
            raise socket.gaierror

    nameless = aiohttp.ClientSession(connector=aiohttp.TCPConnector(resolver=NoNames()))
    assert "cards.test is not known" in await cure("cards.test", nameless)
    assert "Nothing listens" in await cure(f"127.0.0.1:{unused_port()}")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hasty = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=0.05))
        assert "No answer came" in await cure(f"127.0.0.1:{silent.getsockname()[1]}", hasty)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*await asyncio.to_thread(self_signed, tmp_path))
    async with behind(ssl=context) as tunnel:
        assert "certificate is not trusted (self" in await cure(tunnel.url)
        assert "plain HTTP" in await cure(f"https://127.0.0.1:{tunnel.settings.table_port}")


async def test_the_bot_logs_once_when_its_address_fails_and_once_when_it_is_back(behind, caplog):
    caplog.set_level(logging.INFO, "bot.host.table_check")
    now = 0

    async def logged_after(seconds, rewrite):
        nonlocal now
        now, tunnel.rewrite = now + seconds, rewrite
        caplog.clear()
        await watch.run()
        return caplog.text

    down = only("/", answer(502))
    async with behind() as tunnel:
        watch = TableWatch(tunnel.settings, lambda: now)
        assert await logged_after(0, down) == ""
        assert "The table works at" in await logged_after(30, str)
        assert [await logged_after(seconds, down) for seconds in (30, 30, 600)] == ["", "", ""]
        assert "can't reach the bot" in await logged_after(30, down)
        assert await logged_after(600, down) == ""
        assert "The table works at" in await logged_after(600, str)
