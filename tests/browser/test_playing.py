"""Moving cards at the live table, by touch and by keys."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from solitaire.rules.moves import parse_line
from solitaire.service.games.commands import Play
from solitaire.service.games.execute import execute
from tests.support.demo import DESKTOP
from tests.support.service import ANN, BEN, CAT
from tests.support.sitting import winning_line
from tests.support.tables import cards

BOARD = "1: (KD) 8H 7C | 2: 9S | 3: 9C | 4: (2D) AS | 5: 4D | 6: TD | stock: 5C 6H QS"
LIT_PILES = """() => [...document.querySelectorAll('.ring.target')]
    .map(ring => ring.parentElement.dataset.pile)"""
# After each change, the cards that are home and those in the second seat's column 2.
WATCH_COUNTS = """() => {
    window.counts = [];
    const count = pile => document.querySelectorAll(`${pile} .card`).length;
    new MutationObserver(() => {
        counts.push([count('[data-pile=f]'), count('[data-pile="2"][data-seat="1"]')]);
    }).observe(document.querySelector('#board'), { childList: true, subtree: true });
}"""


@pytest.mark.slow
async def test_a_game_is_won_by_touch_drags(room):
    game = await room.solo()
    table = await room.sit(game)
    for move in winning_line():
        await table.play(move)
    await expect(table.page.locator("#panel h2")).to_have_text("Solved!")
    assert (await room.position(game)).result


@pytest.mark.slow
async def test_a_game_is_won_by_keys_alone(room):
    game = await room.solo()
    table = await room.blank(DESKTOP)
    await table.page.goto(await room.site.link(ANN, game))
    await expect(table.page.get_by_role("button")).to_be_focused()
    await table.keys("Enter")
    await table.settled()
    for move in winning_line():
        if move == "d":
            await table.keys("d")
        else:
            source, target, count = re.fullmatch(r"(.)-(.)(?:/(\d+))?", move).groups(1)
            await table.keys(*(["7", "ArrowRight", "ArrowDown"] if source == "w" else [source]))
            await table.keys(*["ArrowUp"] * (int(count) - 1), "Enter")
            await table.keys(*(["1", "ArrowLeft"] if target == "f" else [target]), "Space")
        await table.settled()
    await expect(table.page.get_by_role("region", name="Solved!")).to_be_focused()
    await expect(table.page.get_by_role("log")).to_contain_text(re.compile(r"King of \w+ home\."))


async def test_taps_pick_up_put_down_and_send_home(room):
    table = await room.sit(await room.solo(board=BOARD))
    assert await table.page.evaluate(LIT_PILES) == []
    await table.tap("1", count=2)
    assert await table.page.evaluate(LIT_PILES) == ["2", "3"]
    await table.tap("3")
    await table.settled()
    await table.tap("4", times=2)
    await table.settled()
    piles = [await table.cards(pile) for pile in "134f"]
    assert piles == [["KD"], ["9C", "8H", "7C"], ["2D"], ["AS"]]


async def test_a_wrong_drop_goes_back_and_says_why(room):
    table = await room.sit(await room.solo(board=BOARD))
    before = await table.point("5")
    await table.play("5-2")
    await expect(table.page.get_by_role("alert")).to_contain_text("4♦")
    assert (await table.cards("5"), await table.point("5")) == (["4D"], before)


async def test_keys_let_go_undo_redo_and_hint(room):
    table = await room.sit(await room.solo(board=BOARD))
    await table.keys("2", "Enter")
    await expect(table.page.get_by_role("log")).to_contain_text("It can go to: Column 6.")
    await table.keys("Escape")
    assert await table.page.evaluate(LIT_PILES) == []
    for keys, home in ((["4", "f"], ["AS"]), (["Control+z"], []), (["Control+y"], ["AS"])):
        await table.keys(*keys)
        await table.settled()
        assert await table.cards("f") == home
    await table.keys("h")
    await expect(table.page.locator(".ring.hinted")).to_have_count(1)


@pytest.mark.slow
async def test_quick_moves_outlast_a_line_that_drops_before_the_answer(room):
    game, table = await room.solo(board=BOARD), await room.blank()
    lines, sent = [], []

    def relay(line):
        """The first line passes a move on, and then answers nothing but pings."""
        server = line.connect_to_server()
        lines.append(line)

        def to_server(text):
            if (message := json.loads(text))["type"] == "command":
                sent.append(message)
            server.send(text)

        def to_page(text):
            if not sent or len(lines) > 1 or json.loads(text)["type"] == "pong":
                line.send(text)

        line.on_message(to_server)
        server.on_message(to_page)

    await table.page.route_web_socket("**/socket", relay)
    await table.visit(await room.site.link(ANN, game))
    for move in ("d", "1-2/2", "2-6/3", "4-f", "d"):
        await table.play(move, wait=False)
    assert await table.cards("6") == ["TD", "9S", "8H", "7C"]
    assert len(sent) == 1
    await lines[0].close(code=1012)
    await table.settled()
    layout = (await room.position(game)).layout
    assert (layout.waste, layout.columns[5].up) == (cards("5C 6H"), cards("TD 9S 8H 7C"))
    assert (await table.cards("w"), await table.cards("f")) == (["5C", "6H"], ["AS"])
    assert sent[0] == sent[1]


async def test_a_queued_run_moves_without_the_card_that_went_home_by_itself(room):
    board = "1: (KD) 3H 2S | 2: 4C | 3: (QD) AS | home: AH AD AC | stock: 9C"
    game = await room.solo(board=board, autoplay=True)
    table = await room.sit(game)
    async with room.service.store.write():  # holds the first move up
        await table.play("3-f", wait=False)
        await table.play("1-2/2", wait=False)
    await table.settled()
    assert await table.cards("2") == ["4C", "3H"]
    assert (await room.position(game)).layout.columns[1].up == cards("4C 3H")


@pytest.mark.slow
async def test_the_rivals_turn_is_shown_move_by_move_also_to_an_onlooker(room):
    game = await room.match(BOARD, BOARD)
    table = await room.sit(game, seat=0)
    onlooker = await room.sit(game, CAT, seat=1)
    await table.tap("d", times=2)
    await table.settled()
    await onlooker.page.evaluate(WATCH_COUNTS)
    await execute(room.service, BEN, game, Play(tuple(parse_line("4-f 1-2/2 d"))))
    await expect(onlooker.pile("2").locator("[data-card]")).to_have_count(3)
    assert [1, 1] in await onlooker.page.evaluate("counts")
    await expect(table.page.get_by_role("log")).to_contain_text("Your turn")
    await asyncio.gather(table.settled(), onlooker.settled())
    assert await onlooker.cards("2") == ["9S", "8H", "7C"]
    assert await table.cards("w") == ["5C"]
    await onlooker.drag("2", "6", 3)
    assert await onlooker.cards("6") == ["TD"]


@pytest.mark.slow
async def test_cards_travel_and_a_win_sets_them_flying(room):
    table = await room.sit(await room.solo(board="1: KS | home: QS KH KD KC"), motion=True)
    await table.settled()
    await table.page.evaluate(
        """() => addEventListener('transitionend', ({ target, pseudoElement }) => {
            if (!pseudoElement && target.dataset.card) window.landed = target.dataset.card;
        })"""
    )
    await table.tap("1", times=2)
    await expect(table.page.locator("#cascade")).to_be_visible()
    await table.page.wait_for_function("() => window.landed === 'KS'")
