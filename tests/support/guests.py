"""Links for friends, as a page uses them. A `site` has `http` and `url`."""

import json

from tests.support.web import Socket

KEY = "the secret of a friend's browser"


async def invite(socket, request_id=None):
    """The `invitation`."""
    named = {"id": request_id} if request_id else {}
    assert (await socket.ask(type="invite", act="new", **named))["outcome"] == "ok"
    return next(one for one in map(json.loads, socket.raw[::-1]) if one["type"] == "invitation")


async def knock(site, link, headers=None, **fields):
    body = {"link": link, "key": KEY, **fields}
    async with site.http.post(f"{site.url}invitation", json=body, headers=headers) as response:
        return response.status, await response.json()


async def seated(site, link, name="Gil", headers=None):
    """The guest's socket."""
    _, answer = await knock(site, link, headers, name=name)
    return await Socket.connect(site.http, site.url, answer["session"])
