"""A solo game at the live table: its time and moves, and the ways to begin again."""

import pytest
from playwright.async_api import expect

from solitaire.service.players.preferences import set_preferences
from tests.browser.looking import show_page
from tests.support.dailies import MONDAY_NOON
from tests.support.service import ANN, CAT

pytestmark = pytest.mark.slow


async def test_time_and_moves_show_and_the_time_stops_while_the_page_is_hidden(room):
    game = await room.solo(board="1: (KS) QS | 2: KH | home: JS QH KD KC | stock:")
    table = await room.sit(game)
    figures = table.page.locator("#figures")
    await expect(figures).not_to_contain_text("0:00")
    room.service.clock = lambda: MONDAY_NOON + 65
    await show_page(table, False)
    await expect(figures).to_have_text("1:050 moves")
    room.service.clock = lambda: MONDAY_NOON + 500
    await show_page(table, True)
    await table.play("1-f")
    await expect(table.page.locator("#panel")).to_contain_text("Time1:05🏆 New best")

    await set_preferences(room.service, ANN.id, figures=False)
    await table.page.reload()
    await expect(table.page.locator("#panel h2")).to_have_text("Solved!")
    await expect(table.page.get_by_text("1:05")).to_be_hidden()


async def test_on_a_phone_the_heading_keeps_to_its_row_and_names_the_player_only_to_others(room):
    game = await room.solo(number=281236790)
    page = (await room.sit(game)).page
    await expect(page.locator("#figures")).to_be_visible()
    await expect(page.locator("#heading")).not_to_contain_text(ANN.name)
    assert (await page.locator("#top").bounding_box())["height"] == 42
    onlooker = await room.sit(game, CAT)
    await expect(onlooker.page.locator("#heading")).to_contain_text(ANN.name)


async def test_restart_and_a_new_deal_of_the_same_grade_are_at_hand(room):
    table = await room.sit()
    await table.page.get_by_role("radio", name="Easy").check()
    await table.page.locator("[data-shelf=solo]").get_by_role("button", name="Klondike").first.tap()
    await table.settled()
    heading = table.page.locator("#heading")
    await expect(heading).to_contain_text("easy")
    first = await heading.text_content()
    await table.press("New deal")
    await expect(heading).not_to_have_text(first)
    await expect(heading).to_contain_text("easy")
    await table.settled()
    await table.play("d")
    await table.press("Restart")
    await expect(table.pile("w").locator("[data-card]")).to_have_count(0)


async def test_a_lost_game_shows_its_way_back(room):
    # Dealing first buries the 4 under two cards, and the reserve takes only one.
    board = "1: 4H | stock: 6H 7H 8H 9H TH JH QH KH 5H | home: 3H KH KS KS KD KD KC KC"
    table = await room.sit(await room.solo("miss-milligan", board))
    await table.play("d")
    await table.press("Hint")
    await expect(table.page.locator("#controls .urgent")).to_have_text(["Restart", "New deal"])
    await table.press("Back to winnable")
    await expect(table.page.locator("#notes")).to_contain_text("Back where you can win")
    await expect(table.button("Back to winnable")).to_have_count(0)
