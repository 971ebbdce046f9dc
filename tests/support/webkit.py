"""Drives WebKit, the engine of every browser on an iPhone, through Debian's WebDriver for it."""

import asyncio
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp.test_utils import unused_port

from tests.support.table_page import AT_REST

DRIVER = shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")
_PATIENCE = 60  # seconds
_SOON_AT_REST = f"setTimeout(done => done(({AT_REST})()), 50, arguments[0])"


class WebKit:
    def __init__(self, http, address):
        self._http, self._address = http, address

    async def call(self, path, **body):
        async with self._http.post(self._address + path, json=body) as response:
            answer = (await response.json())["value"]
            assert response.ok, answer
            return answer

    async def find(self, selector):
        """Waits for it to be there."""
        return await self.call("/element", using="css selector", value=selector)

    async def settled(self):
        """Until every move has its answer, and every card has landed."""
        async with asyncio.timeout(_PATIENCE):
            while not await self.call("/execute/async", script=_SOON_AT_REST, args=[]):
                pass

    async def click(self, selector):
        await self.drag(selector)

    async def drag(self, *selectors):
        """With the mouse, from the middle of one element to that of the next."""
        start, *way = [
            {"type": "pointerMove", "origin": await self.find(one), "x": 0, "y": 0}
            for one in selectors
        ]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [start, down, *way, up]}
        await self.call("/actions", actions=[mouse])


@asynccontextmanager
async def webkit():
    port = unused_port()
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24", DRIVER, f"--port={port}"]
    with tempfile.TemporaryDirectory() as home:
        driver = await asyncio.create_subprocess_exec(
            *command,
            env={"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that its display and its browser end with it
        )
        try:
            async with aiohttp.ClientSession() as http:
                address = f"http://127.0.0.1:{port}/session"
                yield WebKit(http, f"{address}/{await _new_session(WebKit(http, address))}")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
            await driver.wait()


async def _new_session(driver):
    wishes = {"alwaysMatch": {"timeouts": {"implicit": 1000 * _PATIENCE}}}
    async with asyncio.timeout(_PATIENCE):
        while True:
            with suppress(aiohttp.ClientConnectionError):
                return (await driver.call("", capabilities=wishes))["sessionId"]
            await asyncio.sleep(0.1)  # until it listens
