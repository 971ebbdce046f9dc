"""No tap at the live table does what the player did not mean."""

import pytest
from playwright.async_api import expect

from solitaire.rules.moves import parse_line
from solitaire.service.dailies.attempts import todays_attempts
from solitaire.service.games.commands import Count, Play, PlayOn, Resign
from solitaire.service.games.execute import execute
from tests.browser.looking import TWO_FRAMES
from tests.browser.own_time import pause, sit
from tests.support.arranging import miss_turns
from tests.support.dailies import stock_dailies
from tests.support.demo import DESKTOP
from tests.support.service import ANN, BEN, draw

BOARD = "1: (KD) 8H 7C | 2: 9S | 4: (2D) AS | stock: 5C 6H QS"

pytestmark = pytest.mark.slow


async def tap(table, label):
    """After a look at it. Returns where."""
    point = await table.middle_of(label)
    await pause(table)
    await table.tap_at(point)
    return point


async def tap_again(table, point, button=None, after=150):
    """With `button` moved under the finger, as on some screen or in some language it is."""
    if button:
        await button.evaluate(
            """(one, [x, y]) => {
                one.style.translate = '';
                const { left, top, width, height } = one.getBoundingClientRect();
                one.style.translate = `${x - left - width / 2}px ${y - top - height / 2}px`;
                one.style.zIndex = 1;
                for (const box of document.querySelectorAll('dialog, .body')) {
                    box.style.overflow = 'visible';
                }
            }""",
            point,
        )
    await pause(table, after)
    await table.page.touchscreen.tap(*point)


async def test_a_double_or_triple_tap_on_resign_does_not_confirm_it(room):
    game = await room.solo()
    table = await sit(room, game)
    await tap(table, "More")
    point = await tap(table, "Resign")
    question = table.page.get_by_text("Resign this game of Klondike?")
    await expect(question).to_be_visible()
    for _ in range(4):
        await tap_again(table, point, table.button("Resign"))
    await expect(question).to_be_visible()
    await tap_again(table, point, after=600)
    await expect(table.page.locator("#panel")).to_be_visible()


@pytest.mark.parametrize("lag", [0, 2000])
async def test_a_second_tap_on_all_games_starts_no_daily(room, lag):
    await stock_dailies(room.service.store, 1)
    game = await room.solo()
    await execute(room.service, ANN, game, Resign())
    table = await sit(room, game)
    await table.page.evaluate("lag => addEventListener('click', () => { time += lag })", lag)
    point = await tap(table, "All games")
    await tap_again(table, point, table.page.locator("[data-shelf=dailies] .tile").first)
    await pause(table)
    await table.page.locator("[data-shelf=solo] .tile").first.tap()
    await table.settled()
    await expect(table.page.locator("#heading")).to_contain_text("deal ")
    assert not any((await todays_attempts(room.service, ANN.id)).values())


async def test_a_double_tap_on_hint_does_not_play_it_and_one_on_undo_undoes_twice(room):
    table = await sit(room, await room.solo())
    await pause(table)
    await table.tap("d", times=2)
    await table.settled()
    await table.tap_at(await table.middle_of("Undo"), times=2)
    await expect(table.button("Undo")).to_be_disabled()
    point = await tap(table, "Hint")
    await expect(table.button("Play hint")).to_be_visible()
    await tap_again(table, point)
    await table.settled()
    await expect(table.button("Play hint")).to_be_visible()


async def test_the_second_tap_on_a_dialog_does_not_reach_the_stock_under_it(room):
    table = await sit(room, await room.solo(), size=DESKTOP)  # where the menu leaves it free
    await tap(table, "More")
    await pause(table)
    await table.tap_at(await table.point("d"), times=2)
    await expect(table.page.get_by_role("dialog")).to_be_hidden()
    await table.settled()
    assert await table.cards("w") == []


async def test_agree_to_count_takes_no_other_place_asks_and_leaves_the_legs_result_up(room):
    game = await room.match(BOARD, BOARD, two_legs=True)
    table = await sit(room, game, seat=0)
    places = [await table.middle_of(label) for label in ("All home", "Count now")]
    await execute(room.service, BEN, game, Count())
    await expect(table.button("Agree to count")).to_be_visible()
    assert [await table.middle_of(label) for label in ("All home", "Agree to count")] == places

    dialog = table.page.get_by_role("dialog")
    await tap(table, "Agree to count")
    await expect(dialog).to_contain_text("The first leg ends")
    await execute(room.service, BEN, game, PlayOn())
    await expect(dialog).to_be_hidden()

    await execute(room.service, BEN, game, Count())
    await tap(table, "Agree to count")
    point = await tap(table, "Agree to count")
    await expect(dialog).to_contain_text("The first leg is over")
    await tap_again(table, point, table.button("On to the next leg"))
    await tap_again(table, (5, 5))
    await expect(dialog).to_be_visible()


async def test_a_rivals_move_does_not_swallow_a_tap_beside_a_dialog(room):
    game = await room.match(BOARD, BOARD)
    await draw(room.service, await room.view(game))
    table = await sit(room, game, seat=1)
    await tap(table, "More")
    await pause(table)
    await execute(room.service, BEN, game, Play(parse_line("1-2/2")))
    await expect(table.pile("2").locator(".card")).to_have_count(3)
    await table.page.touchscreen.tap(5, 5)
    await expect(table.page.get_by_role("dialog")).to_be_hidden()


async def test_a_legs_result_takes_the_place_of_a_menu_without_the_close_that_lets_play_go_on(room):
    game = await room.match(BOARD, BOARD, two_legs=True)
    table = await sit(room, game)
    dialog = table.page.get_by_role("dialog")
    await tap(table, "More")
    await dialog.evaluate("one => { one.onclose = () => { one.dataset.closed = 'yes' } }")
    for player in (BEN, ANN):
        await execute(room.service, player, game, Count())
    await expect(dialog).to_contain_text("The first leg is over")
    await table.page.evaluate(TWO_FRAMES)
    assert await dialog.get_attribute("data-closed") is None


async def test_the_table_says_whose_turn_it_is_after_a_missed_one_and_warns_of_a_forfeit(room):
    game = await room.match(BOARD, BOARD)
    notes = (await room.sit(game, seat=0)).page.locator("#notes")
    view = await miss_turns(room.service, game)
    await expect(notes).to_contain_text(f"{BEN.name} is to play. Turns missed")
    await draw(room.service, view)
    await expect(notes).to_contain_text("Your turn · Turns missed")
    await draw(room.service, await miss_turns(room.service, game))
    await expect(notes).to_contain_text("Your turn · If the time runs out, you forfeit the match.")
