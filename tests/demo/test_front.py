"""The proxy lets in whom the preview lets in."""

import aiohttp
from yarl import URL


async def test_it_takes_the_key_and_the_demos_own_host_and_origin(demo):
    url = URL(demo.url)
    key = {"X-Simcord-Capability": url.fragment}
    typed = {"kind": "send_message", "content": "/play"}
    async with aiohttp.ClientSession(url.origin()) as session:

        async def status(method, path, headers, body=None):
            async with session.request(method, path, headers=headers, json=body) as response:
                return response.status

        assert await status("POST", "/api/pages", key | {"Origin": str(url.origin())}, {}) == 200
        assert await status("GET", "/", {"Host": f"localhost:{url.port}"}) == 200
        assert await status("GET", "/", {"Host": "other.test"}) == 403
        for headers in ({}, key | {"Host": "other.test"}, key | {"Origin": "http://other.test"}):
            assert await status("POST", "/api/pages", headers, {}) == 401
            assert await status("POST", "/api/action", headers, typed) == 401
