"""The table inside a stand-in for Discord's frame, with the bot as a process."""

import os

import pytest
from playwright.async_api import expect

from tests.browser.fake_discord import asked, frame_in_discord, set_layout
from tests.loopback.process import BotProcess
from tests.loopback.table import table_settings
from tests.process.conftest import discord as discord
from tests.process.conftest import store as store
from tests.support.demo import CHROMIUM, chromium
from tests.support.playing import start_match

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (CHROMIUM or os.environ.get("REQUIRE_CHROMIUM")), reason="Chromium is not installed"
    ),
]

BOARD = "#board[aria-busy=false]"


async def tap(frame, label):
    """By key, which the page takes at once, however new the button is."""
    await frame.get_by_role("button", name=label).first.press("Enter")


@pytest.fixture
async def bot(discord, store, tmp_path):
    env = table_settings() | {"DISCORD_CLIENT_SECRET": discord.client_secret}
    discord.enable_activities()
    async with BotProcess(discord, tmp_path, env) as bot:
        yield bot
    assert "Traceback" not in bot.log


@pytest.fixture
async def join(discord, bot):
    async def join(user, channel, page=None, **how):
        page = page or await browser.new_page(viewport={"width": 360, "height": 640})
        knock = discord.join_activity(user, channel)
        return await frame_in_discord(page, bot.env["TABLE_URL"], **knock | how)

    async with chromium() as browser:
        yield join


async def test_a_launch_opens_its_match_and_a_small_picture_shows_whose_turn(discord, bot, join):
    board, first, second = await start_match(discord, channel := discord.channel())

    async def launch(user, **how):
        offer = (await discord.click(user, board, board.button("Table")).finished()).reply
        await discord.click(user, offer, offer.button("Open it in Discord")).finished()
        return await join(user, channel, **how)

    frame = await launch(first, AUTHORIZE=["refusal"])
    await expect(frame.locator("#gate")).to_contain_text("sign you in (Denied). Type /table")
    await bot.logged("reports 'Discord refused AUTHORIZE: Denied'")
    await frame.get_by_role("link", name="Privacy").click()
    assert (await asked(frame.page, "OPEN_EXTERNAL_LINK"))["url"].endswith("/privacy?language=en")
    await frame.get_by_role("button", name="Try again").click()
    await frame.locator(BOARD).wait_for()
    status = (await asked(frame.page, "SET_ACTIVITY"))["activity"]
    assert status == {"type": 0, "details": "Two-player Double Solitaire"}

    rival = await launch(second, opaque=True)  # as it is said to be on iOS
    await rival.locator(BOARD).wait_for()
    assert await rival.evaluate("origin") == "null"
    await expect(glance := rival.locator("#glance")).to_be_hidden()
    await set_layout(rival.page, 1)
    await expect(glance.get_by_text(f"{first.name} is to play")).to_be_visible()
    await frame.press("#board", "d")
    await expect(glance).to_contain_text("Your turn")
    await set_layout(rival.page, 0)
    await expect(glance).to_be_hidden()

    insets = {"top": 120, "right": 30, "bottom": 90, "left": 50}
    css = "".join(f"--discord-safe-area-inset-{side}: {px}px;" for side, px in insets.items())
    await frame.evaluate("css => { document.documentElement.style.cssText += css }", css)
    await frame.get_by_role("button", name="More", exact=True).click()
    await frame.get_by_role("button", name="Settings").click()
    await frame.locator("#dialog").evaluate("one => one.getAnimations().map(it => it.finish())")
    box = await frame.locator("#dialog").bounding_box()
    assert 50 <= box["x"] < box["x"] + box["width"] <= 330
    assert 120 <= box["y"] < box["y"] + box["height"] <= 550


async def test_a_page_that_cannot_start_says_why_and_points_to_the_link(discord, join):
    frame = await join(user := discord.user(), channel := discord.channel(), instance="i-gone")
    await expect(frame.locator("#gate")).to_contain_text("Discord does not see you")
    await frame.page.route("**/static/**", lambda route: route.abort())
    frame = await join(user, channel, frame.page)
    await expect(frame.get_by_text("type /table in Discord")).to_be_visible()


async def test_those_in_one_activity_see_each_other_and_race_or_play(discord, join):
    channel = discord.channel()
    ann = await join(discord.user("Ann"), channel)
    await tap(ann, "Invite to this Activity")
    await asked(ann.page, "OPEN_INVITE_DIALOG")
    stranger = await join(discord.user("Cleo"), discord.channel(channel.guild))
    await stranger.locator("#lobby").wait_for()
    ben = await join(discord.user("Ben"), channel)
    await expect(ann.get_by_role("button", name="Ben")).to_be_visible()
    await expect(ann.locator("#lobby")).not_to_contain_text("Cleo")
    await stranger.page.close()

    await set_layout(ben.page, 1)
    await tap(ann, "Ben")
    await expect(ben.locator("#glance")).to_contain_text("Ann")
    await set_layout(ben.page, 0)
    await tap(ben, "Accept")
    for frame, rival in ((ann, "Ben"), (ben, "Ann")):
        await expect(frame.locator("#scores")).to_contain_text(rival)
        await tap(frame, "All games")

    await tap(ann, "Call a race")
    await tap(ann.locator("#dialog"), "Simultaneous")
    await tap(ben, "Join")
    await expect(ann.locator("#gate")).to_contain_text("Ann, Ben")
    await tap(ann, "Start")
    for frame in (ann, ben):
        await expect(frame.locator("#game.shared")).to_be_visible()
    await discord.until(lambda: len(channel.messages) >= 2)  # both are posted where it runs
