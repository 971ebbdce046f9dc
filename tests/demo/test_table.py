"""The demo's table, and the ways from it to the computer, to Bob and to the channel."""

import os
import re

import pytest
from playwright.async_api import expect

from tests.support.demo import CHROMIUM, DESKTOP, Tab, chromium
from tests.support.table_page import TablePage

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("REQUIRE_CHROMIUM")), reason="Chromium is not installed"
)


async def opened_by(link):
    async with link.page.context.expect_page() as opening:
        await link.click()
    return await opening.value


async def test_it_opens_on_a_game_and_all_else_is_one_click_away(demo):
    async with chromium() as browser:
        table = await TablePage.open(browser, demo.table_url, DESKTOP)
        link = table.page.get_by_role("link").filter
        await table.play("d")

        channel = Tab(await opened_by(link(has_text="Channel")), touch=False)
        await channel.wait_for(re.compile(r"Draw \(23\)"))
        await channel.tap("Table")
        back = await opened_by(channel.button("Open the table"))
        await back.get_by_role("button", name="Sit down at the table").click()
        await expect(back.locator("#heading")).to_contain_text("Klondike")
        await back.close()
        await channel.page.close()

        for label, name in (("Play Bob", "Alice"), ("Bob's window", "Bob")):
            window = await opened_by(link(has_text=label))
            await expect(window.locator("#game")).to_contain_text("Bob")
            await window.get_by_role("button", name="All games").click()
            await expect(window.locator("#lobby h1").locator("..")).to_contain_text(name)
            await window.close()

        discord = await opened_by(link(has_text="Activity"))
        await expect(discord.frame_locator("iframe").locator("body")).to_contain_text("Alice")
        await discord.get_by_role("button", name="Shrink").click()
        await expect(discord.frame_locator("iframe").locator("#glance")).to_be_visible()
        await discord.close()

        await table.page.get_by_text("Play the computer").click()
        await expect(table.page.locator("#game")).to_contain_text("Easy computer")
        assert not table.errors
