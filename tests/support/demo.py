"""Drives the demo in Chromium, as a person would.

with running_demo() as demo:
    async with chromium() as browser:
        tab = await Tab.open(browser, demo.url, PHONE)
        await tab.command("challenge", opponent="Bob", legs=2)
        await tab.view_as("Bob")
        await tab.tap("Accept")
        print(await tab.messages())
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import async_playwright, expect
from yarl import URL

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = (360, 640), (1280, 800)
_LOOPBACK_ONLY = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--no-proxy-server",
]

expect.set_options(timeout=30_000)  # as for its other waits; its own 5 s is short on a busy machine


@dataclass
class Demo:
    url: str  # of the channel
    table_url: str
    log_file: Path

    @property
    def log(self):
        return self.log_file.read_text("utf-8")


@contextmanager
def running_demo():
    command = [sys.executable, "-m", "tests.support.luck", "demo", "--no-browser"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env=env, cwd=ROOT) as process,
    ):
        try:
            urls = [process.stdout.readline().decode().split(" ")[-1].strip() for _ in range(2)]
            demo = Demo(*urls, Path(log.name))
            assert demo.url.startswith("http://127.0.0.1:"), demo.log
            yield demo
        finally:
            process.terminate()


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_LOOPBACK_ONLY)
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    """Each action returns once the page shows its result. `page` is Playwright's."""

    def __init__(self, page, touch):
        self.page, self._touch = page, touch
        self.message_list = page.locator(".channel-message")

    @classmethod
    async def open(cls, browser, url, size=PHONE):
        width, height = size
        touch = width < 760
        viewport = {"width": width, "height": height}
        page = await browser.new_page(viewport=viewport, has_touch=touch, is_mobile=touch)
        tab = cls(page, touch)
        await page.goto(url)
        await tab.settled()
        return tab

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.settled()

    async def command(self, name, /, **options):
        await self.send(" ".join([f"/{name}", *(f"{k}:{v}" for k, v in options.items())]))

    async def send(self, text, *, enter=False):
        box = self.page.locator("#channel-composer-input")

        async def attempt():
            await box.fill(text)
            await self.settled()
            await (box.press("Enter") if enter else self.press(self.page.locator("#send-message")))

        await self._until_taken(attempt)

    def button(self, label):
        """On the newest message that has it. `label` is the whole text, or a compiled pattern."""
        if isinstance(label, str):
            label = re.compile(f"^{re.escape(label)}$")
        has_label = self.page.locator(".button-label", has_text=label)
        message = self.message_list.filter(has=has_label).last
        return message.locator(".component-button").filter(has=has_label).first

    async def tap(self, label):
        button = self.button(label)
        if await button.get_attribute("href"):
            await self._follow(button)
        else:
            await self._until_taken(lambda: self.press(button))

    async def choose(self, label):
        """In the first menu of the newest message that has one."""
        trigger = self.page.locator(".select-trigger")
        message = self.message_list.filter(has=trigger).last

        async def attempt():
            await self.press(message.locator(".select-trigger").first)
            await self.press(self.page.locator(".select-option:visible", has_text=label).first)

        await self._until_taken(attempt)

    async def leave_thread(self):
        await self._follow(self.page.locator("#leave-thread"))

    async def messages(self):
        """Oldest first, with the labels of their buttons."""
        return await self.message_list.all_inner_texts()

    async def buttons(self):
        """The labels that can be tapped on the newest message that has buttons."""
        message = self.message_list.filter(has=self.page.locator(".component-button")).last
        return await message.locator(".component-button:not(:disabled)").all_inner_texts()

    async def wait_for(self, text, seconds=30):
        """For what the bot does by itself, such as the computer's turn."""
        await self.message_list.filter(has_text=text).last.wait_for(timeout=seconds * 1000)
        await self.settled()

    async def screenshot(self, path):
        await self.page.screenshot(path=path)

    async def press(self, locator):
        await self.page.dispatch_event("body", "wheel")  # the page scrolls only for a hand
        await (locator.tap() if self._touch else locator.click())

    async def _follow(self, link):
        address = URL(await link.get_attribute("href"))
        assert not address.host, "It leads out of the demo"
        here = self.page.locator(
            f'.channel-message[data-message-id="{address.query.get("message")}"]'
        )
        async with nullcontext() if await here.count() else self.page.expect_navigation():
            await self.press(link)
        await self.settled()

    async def _until_taken(self, attempt):
        """The page refuses an action that crosses with an update from the bot."""
        last_action = "() => window.simcordPreview.lastAction"
        for _ in range(4):
            await self.settled()
            before = await self.page.evaluate(last_action) or {}
            await attempt()
            await self.settled()
            after = await self.page.evaluate(last_action) or {}
            if after.get("requestId") != before.get("requestId") and not after.get("rejected"):
                return
            await asyncio.sleep(0.5)
        raise AssertionError(f"The page did not take the action: {after}")
