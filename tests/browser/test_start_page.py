"""The start page in a browser: meeting, being called, and finding the way back."""

import re

import pytest
from playwright.async_api import expect

from solitaire.service.games.commands import Accept, Resign
from solitaire.service.games.execute import execute
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import SignIn
from solitaire.service.players.sign_ins import issue_link
from tests.support.service import ANN, BEN, CAT, request

pytestmark = pytest.mark.slow


async def sit(room, player):
    table = await room.blank()
    link = await issue_link(room.service, SignIn(player, 1, None, 10))
    await table.visit(f"{room.site.url}#link={link}")
    return table


async def test_two_get_into_a_match_in_three_taps(room):
    ann, cat = await sit(room, ANN), await sit(room, CAT)
    await cat.press(re.compile("Show me here"))
    await ann.press(re.compile(CAT.name))
    await cat.press("Accept")
    for table, rival in ((ann, CAT), (cat, ANN)):
        await expect(table.page.locator("#scores")).to_contain_text(rival.name)
    assert ann.page.url == cat.page.url and "#game=" in ann.page.url


async def test_a_player_in_a_game_is_asked_and_back_and_forward_work(room):
    solo = await room.solo()
    table = await room.sit(solo)
    page = table.page
    offer = await challenges.challenge(room.service, request(ANN), BEN, Terms())
    await execute(room.service, BEN, offer.id, Accept())
    await expect(page.locator(".call")).to_contain_text("has begun")
    assert page.url.endswith(f"#game={solo}")
    await table.press("Go there")
    await expect(page.locator("#scores")).to_contain_text(BEN.name)
    await table.press("All games")
    await expect(page.locator("#lobby")).to_contain_text(re.compile("Match with.* 0–0"))
    await page.reload()
    await expect(page.locator("#lobby")).to_be_visible()
    await page.go_back()
    await expect(page.locator("#scores")).to_contain_text(BEN.name)
    await page.go_back()
    await expect(page.locator("#heading")).to_contain_text("Klondike")
    await page.go_forward()
    await expect(page.locator("#scores")).to_contain_text(BEN.name)


async def test_a_link_outlives_a_reload_and_a_later_visit_opens_no_old_result(room):
    game_id, table = await room.solo(), await room.blank()
    page = table.page
    await page.clock.install(time=room.service.now() + 3 * 3600)
    await page.goto(await room.site.link(ANN, game_id))
    await page.reload()
    await table.press("Sit down at the table")
    await expect(page).to_have_url(f"{room.site.url}#game={game_id}")
    await execute(room.service, ANN, game_id, Resign())
    await page.goto(room.site.url)
    await expect(page.locator('[data-shelf="finished"]')).to_contain_text(
        re.compile("seconds? ago")
    )
