"""A proxy in front of simcord's preview, which has no hooks and shows a single channel.

It adds page.js and page.css, runs typed commands, and lets each tab choose a channel or thread.
The preview still decides who gets in: the key and any foreign Host or Origin reach it unchanged.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

import aiohttp
import discord
import simcord
from aiohttp import web
from yarl import URL

from bot.cli.demo.typed import Json, UnreadableError, read_command
from bot.web.listening import listening

_OUR_FILES = {"/page.js": "text/javascript", "/page.css": "text/css"}
_OUR_TAGS = b'<link rel="stylesheet" href="page.css"><script type="module" src="page.js"></script>'
_PER_HOP = {"connection", "content-length", "transfer-encoding"}
_SEEN_BY_ALL = ("click", "select", "modal_submit", "run_command", "send_message")
_MAX_UPLOAD = 27 << 20  # above the preview's own limit


class Front:
    def __init__(self, preview: simcord.Preview, client: discord.Client) -> None:
        self._preview, self._client, self._home = preview, client, preview.channel
        self._behind = URL(preview.url).origin()
        self._own_hosts: set[str] = set()
        self._session: aiohttp.ClientSession
        self.turn = asyncio.Lock()  # the simulator does one thing at a time

    @asynccontextmanager
    async def serving(self, port: int | None) -> AsyncIterator[str]:
        """Yields the page's address, which holds the preview's key."""
        app = web.Application(client_max_size=_MAX_UPLOAD)
        for path in _OUR_FILES:
            app.router.add_get(path, _our_file)
        app.router.add_route("*", "/{path:.*}", self._answer)
        async with (
            aiohttp.ClientSession() as self._session,
            listening(app, "127.0.0.1", port or 0) as port,
        ):
            names = ("127.0.0.1", "localhost")
            self._own_hosts = {URL(f"http://{name}:{port}").authority for name in names}
            if port == 80:
                self._own_hosts.update(names)
            yield str(URL(self._preview.url).with_port(port))

    async def _answer(self, request: web.Request) -> web.Response:
        try:
            if request.method == "POST":
                return await self._post(request)
            response = await self._forward(request)
        except aiohttp.ClientError:
            raise web.HTTPGone from None  # the preview has closed
        if request.path == "/" and isinstance(response.body, bytes):
            page = response.body.replace(b"</head>", _OUR_TAGS + b"</head>")
            if self._channel_for(request.query).is_thread:
                page = page.replace(b"<body>", b"<body data-in-thread>")
            response.body = page
            # So that each request tells which channel its tab shows. The key is never included.
            response.headers["Referrer-Policy"] = "same-origin"
        return response

    async def _post(self, request: web.Request) -> web.Response:
        tab, body = _query_of_tab(request), await request.read()
        fields = _object_in(body)
        async with self.turn:
            self._preview.channel = self._channel_for(tab)  # where this one action happens
            if request.path == "/api/pages" and tab:
                wanted = {"viewer_id": tab.get("viewer"), "target_id": tab.get("message")}
                body = json.dumps(wanted).encode()
            if fields.get("kind") == "send_message" and _is_command(fields.get("content")):
                response = await self._run_typed(request, fields)
            else:
                response = await self._forward(request, body)
            if fields.get("kind") in _SEEN_BY_ALL and _is_settled(response):
                await self._preview.refresh()  # the preview shows it only to the tab that did it
            return response

    def _channel_for(self, tab: Mapping[str, str]) -> simcord.ChannelHandle:
        threads = {str(thread.id): thread for thread in self._home.threads}
        return threads.get(tab.get("channel", ""), self._home)

    async def _run_typed(self, request: web.Request, action: Json) -> web.Response:
        url = self._behind / "api/commands"
        async with self._session.get(url, headers=self._headers(request)) as listed:
            if not listed.ok:
                return web.Response(status=listed.status)
            commands = (await listed.json())["entries"]
        people = [*self._preview.viewers, self._client.user]
        users = {one.name: one.id for one in people if one}
        try:
            command = read_command(action["content"], commands, users)
        except UnreadableError as error:
            response = await self._forward(request, await request.read())
            if _is_settled(response):
                channel = self._client.get_partial_messageable(self._preview.channel.id)
                await channel.send(str(error))
            return response
        chat_only = ("content", "reply_to_id", "target_id")
        envelope = {name: value for name, value in action.items() if name not in chat_only}
        return await self._forward(request, json.dumps({**envelope, **command}).encode())

    async def _forward(self, request: web.Request, body: bytes | None = None) -> web.Response:
        url = self._behind.with_path(request.path).with_query(request.query)
        headers = self._headers(request)
        async with self._session.request(request.method, url, headers=headers, data=body) as got:
            content = await got.read()
            return web.Response(status=got.status, body=content, headers=_end_to_end(got.headers))

    def _headers(self, request: web.Request) -> dict[str, str]:
        headers = _end_to_end(request.headers)
        if headers.setdefault("host", "") in self._own_hosts:
            headers["host"] = self._behind.authority
        if headers.get("origin") in {f"http://{host}" for host in self._own_hosts}:
            headers["origin"] = str(self._behind)
        return headers


async def _our_file(request: web.Request) -> web.Response:
    text = files("bot.cli.demo").joinpath(request.path.removeprefix("/")).read_text("utf-8")
    return web.Response(text=text, content_type=_OUR_FILES[request.path])


def _end_to_end(headers: Mapping[str, str]) -> dict[str, str]:
    return {name.lower(): value for name, value in headers.items() if name.lower() not in _PER_HOP}


def _query_of_tab(request: web.Request) -> Mapping[str, str]:
    return URL.build(query_string=request.headers.get("Referer", "").partition("?")[2]).query


def _is_settled(response: web.Response) -> bool:
    return _object_in(response.text or "").get("settlement") == "settled"


def _is_command(content: object) -> bool:
    return isinstance(content, str) and content.lstrip().startswith("/")


def _object_in(body: bytes | str) -> dict[str, Any]:
    """Empty for anything else, which is the preview's to refuse."""
    try:
        found = json.loads(body)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}
