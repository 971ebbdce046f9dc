"""What only a browser shows."""

import os
import re

import pytest
from playwright.async_api import expect

from tests.support.demo import CHROMIUM, DESKTOP, PHONE, Tab, chromium

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("REQUIRE_CHROMIUM")), reason="Chromium is not installed"
)
DRAW = re.compile("^Draw")
# The newest resize observer runs last before a paint. A timer would also see what is never shown.
RECORD_FOOT = """message => {
    window.feet = new Set();
    const beforePaint = new ResizeObserver(() => feet.add(message.getBoundingClientRect().bottom));
    const eachFrame = () => {
        beforePaint.disconnect();
        beforePaint.observe(message);
        requestAnimationFrame(eachFrame);
    };
    eachFrame();
}"""


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_a_typed_command_is_answered_in_view_and_taps_move_nothing(demo, browser, size):
    tab = await Tab.open(browser, demo.url, size)
    await tab.send("/play", enter=size == DESKTOP)
    assert "Alice used /play" in (await tab.messages())[-1]
    await expect(tab.button(DRAW)).to_be_in_viewport(ratio=1)

    await tab.message_list.last.evaluate(RECORD_FOOT)
    await tab.tap(DRAW)
    await tab.tap("Undo")
    feet = await tab.page.evaluate("[...feet]")
    assert max(feet) - min(feet) <= 2

    await tab.message_list.first.scroll_into_view_if_needed()
    await tab.send("/play game:chess")
    assert "Klondike" in (await tab.messages())[-1]
    await expect(tab.message_list.last).to_be_in_viewport(ratio=0.9)


async def test_help_fits_a_phones_screen(demo, browser):
    tab = await Tab.open(browser, demo.url, PHONE)
    await tab.send("/help")
    await expect(tab.message_list.last).to_be_in_viewport(ratio=0.99)
    assert await tab.buttons() == [
        "Challenge",
        "Daily",
        "Race",
        "Set up",
        "Guided match",
        "How to move",
    ]


async def test_a_picked_command_is_answered_in_view(demo, browser):
    tab = await Tab.open(browser, demo.url)
    await tab.page.locator("#channel-composer-input").fill("/pl")
    await tab.press(tab.page.locator(".command-entry", has_text="/play").first)
    before = len(await tab.messages())
    await tab.press(tab.page.locator("#send-message"))
    await expect(tab.message_list).to_have_count(before + 1)
    await tab.settled()
    await expect(tab.button(DRAW)).to_be_in_viewport(ratio=1)


async def test_both_players_reach_a_match_in_a_thread_and_come_back(demo, browser):
    tab = await Tab.open(browser, demo.url)
    await tab.command("challenge", opponent="Bob", thread=True)
    await tab.view_as("Bob")
    await tab.tap("Accept")
    assert not await tab.page.locator("a[href*='discord.com']").count()
    await tab.tap("Go to the match")
    await expect(tab.page.locator("#viewer-picker :checked")).to_have_text("Bob")

    players = set()
    for _ in range(20):  # the bot ends a turn that has no useful move, so one may play many
        player = re.search(r"(Alice|Bob) to play", (await tab.messages())[-1])[1]
        players.add(player)
        await tab.view_as(player)
        await tab.tap(DRAW)
        if len(players) == 2:
            break
    assert players == {"Alice", "Bob"}

    await tab.leave_thread()
    await expect(tab.button("Go to the match")).to_be_in_viewport()


async def test_a_second_tab_keeps_up(demo, browser):
    acting, looking = [await Tab.open(browser, demo.url, DESKTOP) for _ in range(2)]
    await acting.send("/challenge pace:relaxed legs:2")
    await expect(looking.page.locator("#channel-message-list")).to_contain_text("two legs")
