"""What a player's hands expect of the live table: one tap, two thumbs, a pinch, any keyboard."""

import pytest
from playwright.async_api import expect

from solitaire.service.players.preferences import preferences_of, set_preferences
from tests.browser.own_time import pause, sit
from tests.support.demo import DESKTOP, PHONE
from tests.support.service import ANN

BOARD = "1: (KD) 8H 7C | 2: 9S | 3: 9C | 4: (2D) AS | 5: (3C) 4D | 6: (KH) 5S | stock: 5C 6H QS"
LIT = """() => [...document.querySelectorAll('.ring.target')]
    .map(ring => ring.parentElement.dataset.pile)"""

pytestmark = pytest.mark.slow


async def tap(table, *place, **how):
    await pause(table)
    await table.tap(*place, **how)
    await table.settled()


async def test_the_first_game_offers_one_tap_which_plays_what_is_obvious_and_shows_a_choice(room):
    table = await sit(room, await room.solo(board=BOARD))
    await tap(table, "5")
    assert (await table.cards("5"), await table.page.evaluate(LIT)) == (["4D"], ["6"])
    await tap(table, "5")
    await table.press("Yes")
    await expect(table.page.locator("#offer")).to_be_hidden()
    await tap(table, "5")
    assert await table.cards("6") == ["5S", "4D"]
    assert (await preferences_of(room.service, ANN.id)).one_tap
    await tap(table, "1", count=2)
    assert await table.page.evaluate(LIT) == ["2", "3"]
    await tap(table, "3")
    assert await table.cards("3") == ["9C", "8H", "7C"]
    await tap(table, "1")
    assert await table.cards("1") == ["KD"]  # another empty column is no better
    # The second tap of a double one finds the next card under the finger, and leaves it.
    await tap(table, "4")
    await table.tap("4")
    await table.settled()
    assert (await table.cards("f"), await table.page.locator(".picked").count()) == (["AS"], 0)


async def test_in_a_match_one_tap_sends_no_card_home_but_a_double_tap_does(room):
    await set_preferences(room.service, ANN.id, one_tap=True, autoplay=False)
    table = await sit(room, await room.match(BOARD, BOARD), seat=0)
    await tap(table, "4")
    assert (await table.cards("f"), await table.page.evaluate(LIT)) == ([], ["f"])
    await tap(table, "5")
    assert await table.cards("6") == ["5S", "4D"]
    await tap(table, "4", times=2)
    assert await table.cards("f") == ["AS"]
    await expect(table.page.locator("#notes")).to_contain_text("Your turn")


async def fingers(table, kind, **points):
    touches = [{"x": x, "y": y, "id": ord(name)} for name, (x, y) in points.items()]
    await table.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


async def test_a_finger_that_is_down_does_not_block_the_next(room):
    table = await sit(room, await room.solo(board=BOARD), is_mobile=True)
    stock, start, end = [await table.point(pile) for pile in "d56"]
    await fingers(table, "touchStart", a=stock)
    await fingers(table, "touchStart", a=stock, b=start)
    await fingers(table, "touchMove", a=stock, b=(start[0] + 20, start[1]))
    await fingers(table, "touchEnd", a=stock)
    await fingers(table, "touchMove", b=end)
    await table.touch("touchEnd")
    await table.settled()
    assert (await table.cards("w"), await table.cards("6")) == (["5C"], ["5S", "4D"])

    resting, start, end = (30, 400), await table.point("1", 2), await table.point("2")
    await fingers(table, "touchStart", a=resting)
    await pause(table)
    await fingers(table, "touchStart", a=resting, b=start)
    await fingers(table, "touchMove", a=resting, b=end)
    await table.touch("touchEnd")
    await table.settled()
    assert await table.cards("2") == ["9S", "8H", "7C"]


async def test_the_cards_are_pinched_larger_and_smaller_again(room):
    table = await sit(room, await room.solo(board=BOARD), is_mobile=True)
    x, y = await table.point("4")
    for gaps, scale in ((range(25, 130, 8), "> 1.5"), (range(150, 10, -8), "< 1.05")):
        await fingers(table, "touchStart", a=(x - gaps[0], y), b=(x + gaps[0], y))
        for gap in gaps:
            await fingers(table, "touchMove", a=(x - gap, y), b=(x + gap, y))
        await table.touch("touchEnd")
        await table.page.wait_for_function(f"() => visualViewport.scale {scale}")
    assert [await table.cards(pile) for pile in "356"] == [["9C"], ["4D"], ["5S"]]


async def test_the_right_mouse_button_lets_go(room):
    table = await sit(room, await room.solo(board=BOARD), size=DESKTOP)
    mouse = table.page.mouse
    await mouse.move(*await table.point("5"))
    await mouse.down()
    await mouse.move(*await table.point("6"), steps=2)
    await expect(table.page.locator(".held")).to_have_count(1)
    await mouse.down(button="right")
    await mouse.up(button="right")
    await mouse.up()
    await table.settled()
    assert await table.cards("5") == ["4D"]
    for button, picked in (("left", 1), ("right", 0)):
        await mouse.click(*await table.point("5"), button=button)
        await expect(table.page.locator(".picked")).to_have_count(picked)


async def test_the_keys_work_on_any_keyboard(room):
    table = await sit(room, await room.solo(board=BOARD), size=DESKTOP)

    async def press(key, code, control=False):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": 2 * control}
        await table.devtools.send("Input.dispatchKeyEvent", event)
        await table.settled()

    for draw, undo in (("δ", ("ζ", "KeyZ")), ("в", ("я", "KeyZ")), ("d", ("z", "KeyY"))):
        await press(draw, "KeyD")
        assert await table.cards("w") == ["5C"]
        await press(*undo, control=True)
        assert await table.cards("w") == []
    await press("'", "Digit4")
    await expect(table.page.locator('[data-card="AS"]')).to_be_focused()
    await press("η", "KeyH")
    await expect(table.page.locator(".ring.hinted")).to_have_count(1)


async def test_h_twice_plays_the_hint_and_escape_closes_a_result(room):
    table = await sit(room, await room.solo(board="1: KS | home: QS KH KD KC"), size=DESKTOP)
    async with room.service.store.write():  # holds the hint up
        await table.keys("h", "h")
    await expect(table.page.locator("#panel h2")).to_have_text("Solved!")
    await table.keys("Escape")
    await expect(table.page.locator("#panel")).to_be_hidden()
    await expect(table.button("Result")).to_be_focused()


async def test_the_stock_is_under_the_same_thumb_in_every_game_and_another_tab_follows(room):
    solo, match = await room.solo(), await room.match(BOARD, BOARD)
    first = await room.sit(solo)
    second = await room.beside(first, match, seat=0)
    for is_left in (False, True):
        places = [await table.point("d") for table in (first, second)]
        assert all((x < PHONE[0] / 2) == is_left for x, _ in places)
        assert all(abs(a - b) < 36 for a, b in zip(*places, strict=True))
        assert await second.point("1") < await second.point("7")
        if not is_left:
            await first.press("More")
            await first.press("Settings")
            await first.page.get_by_label("Left-handed").check()
            await first.page.get_by_role("group", name="Felt").get_by_label("Red").check()
            await expect(second.page.locator("html")).to_have_attribute("data-felt", "red")


async def test_a_phone_gets_no_help_with_keys_until_it_has_some(room):
    table = await room.sit(await room.solo(), is_mobile=True)
    for has_keys in (False, True):
        await table.press("More")
        await table.press("How to play here")
        await expect(table.page.get_by_role("dialog")).to_contain_text("Drag a card")
        assert bool(await table.page.locator("kbd").count()) == has_keys
        await table.keys("Escape")
