"""Whatever a connection sends or holds back, it ends, and leaves room for the others."""

import asyncio
import gzip
import json
import socket
from contextlib import suppress

import aiohttp
import pytest
from yarl import URL

from bot.web import connections, line, open_files
from bot.web.protocol import MAX_MESSAGE_BYTES
from solitaire.service import limits
from tests.support.service import ANN, BEN
from tests.support.web import Socket, serving

pytestmark = pytest.mark.slow

PING = b"\x89\xfd\0\0\0\0" + b"x" * 125  # a masked frame, as large as a ping may be
PONG = b"\x8a\x80\0\0\0\0"


def head(site, first_line, *more):
    lines = [f"{first_line} HTTP/1.1", "Host: table", f"Origin: {site.url[:-1]}", *more]
    return "\r\n".join([*lines, "", ""]).encode()


async def connect(site, data=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", URL(site.url).port)
    writer.write(data)
    return reader, writer


async def all_until_closed(reader, writer):
    heard = b""
    async with asyncio.timeout(10):
        with suppress(ConnectionError):
            while more := await reader.read(2**16):
                heard += more
    writer.close()
    return heard


async def test_a_connection_that_stalls_is_closed_but_a_seated_player_is_not(site, monkeypatch):
    ann = await site.sit(ANN)
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 2)
    ben = await site.sit(BEN)
    post = head(site, "POST /sign-in", "Content-Length: 100")
    stalls = [b"", post[:20], post + b'{"link"', head(site, "GET /") + post[:20]]
    heard = await asyncio.gather(*[all_until_closed(*await connect(site, one)) for one in stalls])
    assert heard[:3] == [b""] * 3 and heard[3].startswith(b"HTTP/1.1 200")
    for one in (ann, ben):
        assert (await one.ask(type="settings", changes={}))["outcome"] == "ok"


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        (["Content-Encoding: gzip", "Content-Length: 8"], b"not gzip"),
        (["Content-Encoding: deflate", "Content-Length: 8"], b"not this"),
        (["Content-Encoding: br", "Content-Length: 8"], b"nor this"),
        (["Content-Encoding: gzip", "Content-Length: 15"], gzip.compress(b"{}")[:15]),
        (["Transfer-Encoding: chunked"], b"zz\r\n"),
        (["Content-Length: many"], b""),
    ],
    ids=["gzip", "deflate", "brotli", "half a gzip", "chunks", "length"],
)
@pytest.mark.parametrize("path", ["/sign-in", "/sign-out"])
async def test_a_body_that_is_not_what_it_claims_gets_a_400_and_logs_nothing(
    site, caplog, path, headers, body
):
    request = head(site, f"POST {path}", "Connection: close", *headers) + body
    assert (await all_until_closed(*await connect(site, request))).split()[1] == b"400"
    assert not [one for one in caplog.records if one.exc_info]


async def test_a_message_may_be_as_long_as_the_limit_says_and_no_longer(site):
    ann, ping = await site.sit(ANN), json.dumps({"type": "ping"})
    await ann.ws.send_str(ping.ljust(MAX_MESSAGE_BYTES))
    assert await ann.read() == {"type": "pong"}
    await ann.ws.send_str(ping.ljust(MAX_MESSAGE_BYTES + 1))
    assert await ann.read() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_a_ping_frame_is_answered(site):
    async with site.http.ws_connect(f"{site.url}socket", autoping=False) as ws:
        await ws.ping(b"there?")
        assert (await ws.receive(10))[:2] == (aiohttp.WSMsgType.PONG, b"there?")


async def raw_socket(site, player=None):
    session = player and await site.session(player)  # first, as the socket waits only so long
    upgrade = ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"]
    request = head(site, "GET /socket", *upgrade, f"Sec-WebSocket-Key: {'A' * 22}==")
    reader, writer = await connect(site, request)
    await reader.readuntil(b"\r\n\r\n")
    if player:
        hello = json.dumps({"type": "hello", "session": session}).encode()
        writer.write(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
        await reader.readuntil(b"welcome")
    return reader, writer


@pytest.mark.parametrize("frame", [PING, PONG], ids=["ping", "pong"])
@pytest.mark.parametrize("player", [ANN, None], ids=["seated", "stranger"])
async def test_every_frame_counts_against_the_rate(site, player, frame):
    site.service.monotonic = lambda: 1e9
    reader, writer = await raw_socket(site, player)
    writer.write(frame * (limits.TABLE_MESSAGES.burst + 2))
    heard = await asyncio.wait_for(reader.readuntil(b"too many messages"), 10)
    assert heard.count(b"x" * 125) <= limits.TABLE_MESSAGES.burst
    writer.close()


async def test_pings_whose_answers_are_never_read_count_against_the_backlog(site, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_MESSAGES", limits.TABLE_MESSAGES._replace(burst=10**9))
    _, writer = await raw_socket(site, ANN)
    writer.transport.pause_reading()
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    with pytest.raises(ConnectionError):
        for _ in range(300):  # 40 MB
            writer.write(PING * 1000)
            await asyncio.wait_for(writer.drain(), 10)
    writer.close()


async def test_a_message_that_never_ends_does_not_keep_its_socket(site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(line, "_SILENCE", 1)
        reader, writer = await raw_socket(site, ANN)
    writer.write(b"\x01\x80\0\0\0\0")
    await all_until_closed(reader, writer)
    assert (await site.sit(ANN)).welcome["name"] == "Ann"


async def test_a_full_table_says_so_and_silent_connections_keep_nobody_out(site, monkeypatch):
    monkeypatch.setattr(open_files, "for_the_table", lambda: 4)
    async with serving(site.service) as small:
        silent = [await connect(small) for _ in range(10)]
        seated = [await small.sit(player) for player in (ANN, ANN, BEN)]
        assert [one.welcome["type"] for one in seated] == ["welcome"] * 3
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await Socket.connect(small.http, small.url, await small.session(BEN))
        for one in silent:
            assert await all_until_closed(*one) == b""
        assert (await seated[0].ask(type="settings", changes={}))["outcome"] == "ok"
        for one in seated:
            await one.ws.close()
