"""Inviting a friend, in two browsers."""

import re

import pytest
from playwright.async_api import expect


@pytest.mark.slow
async def test_a_friend_types_a_name_plays_comes_back_and_is_forgotten(room):
    ann, gil, late = await room.sit(), await room.blank(), await room.blank()
    await ann.page.get_by_role("button", name="Invite a friend").click()
    link = await ann.page.locator("[data-invite]").get_attribute("data-invite")
    await gil.page.goto(link)
    await gil.page.reload()
    await gil.page.get_by_label("Your name").press("Enter")
    await expect(gil.page.get_by_text("Type a name first")).to_be_visible()
    await gil.page.get_by_label("Your name").fill("<b>Gil</b>")
    await gil.keys("Enter")
    for table in (gil, ann):
        await table.settled()
        await expect(table.page.locator("#scores")).to_contain_text("<b>Gil</b>")
    await expect(ann.page.locator("[data-invite]")).to_be_hidden()

    await late.page.goto(link)
    await expect(late.page.get_by_text("This link has been used")).to_be_visible()
    for way_back in (link, room.site.url):
        await gil.page.goto("about:blank")
        await gil.page.goto(way_back)
        await gil.settled()

    await gil.press("All games")
    await expect(gil.page.get_by_text("Invite a friend")).to_have_count(0)
    await gil.press("Delete my data")
    await gil.press(re.compile("Delete it now"))
    await expect(gil.page.get_by_text("Your visit as a guest has ended")).to_be_visible()
    await expect(ann.page.locator("#scores")).to_contain_text("Deleted player")
