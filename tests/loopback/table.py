"""A bot process's table, as far as tests of the ways to it need it."""

import socket

import aiohttp
from yarl import URL


def table_settings():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    return {"TABLE_URL": f"http://127.0.0.1:{port}/", "TABLE_PORT": port}


def link_in(message):
    assert message.ephemeral
    (link,) = (button["url"] for button in message.buttons if "url" in button)
    return link


async def post(url, path, body, origin=None):
    """The status and the answer."""
    headers = {"Origin": origin or str(URL(url).origin())}
    async with (
        aiohttp.ClientSession(headers=headers) as http,
        http.post(url + path, json=body) as response,
    ):
        is_json = response.content_type == "application/json"
        return response.status, await (response.json() if is_json else response.text())


async def welcome(url, session):
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{url}socket", origin=str(URL(url).origin())) as line,
    ):
        await line.send_json({"type": "hello", "session": session})
        return await line.receive_json(timeout=10)


async def follow(link):
    """The table's welcome, or None if the link is refused."""
    url, _, token = link.partition("#link=")
    status, answer = await post(url, "sign-in", {"link": token})
    return await welcome(url, answer["session"]) if status == 200 else None
