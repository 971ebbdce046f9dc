"""The live table on a bad line: no move is lost, and none is made that the player did not mean."""

import asyncio
import json
import random
import re

import pytest
from playwright.async_api import expect

from bot.web.views import view_message
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.moves import DRAW, RESERVE, Move
from solitaire.rules.play import play
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.games.commands import Play
from solitaire.service.games.execute import execute
from solitaire.service.games.views import view_for
from tests.browser.own_time import OWN_TIME, pause
from tests.support.service import ANN
from tests.support.tables import cards

BOARD = "1: (KD) 8H 7C | 2: 9S | 3: QD | 4: (2D) AS | 5: 7D | 6: TD | stock: 5C 6H QS 3D"
FOUR_MOVES = ("d", "1-2/2", "2-6/3", "d")

pytestmark = pytest.mark.slow


class Line:
    """Between the page and the bot."""

    def __init__(self):
        self.is_cut, self.is_deaf, self.held, self.page, self.bot = False, False, None, None, None

    async def connect(self, page):
        if self.is_cut:
            await page.close()
            return
        self.page, self.bot = page, page.connect_to_server()
        page.on_message(self._to_the_bot)
        self.bot.on_message(lambda text: self.is_deaf or page.send(text))

    def _to_the_bot(self, text):
        (self.bot.send if self.held is None else self.held.append)(text)

    def stall(self):
        """With no word to the page."""
        self.held = []

    def flow(self):
        held, self.held = self.held, None
        for text in held:
            self.bot.send(text)

    async def cut(self, table):
        self.is_cut = True
        await self.page.close(code=1012)
        await table.page.locator("#controls.offline").wait_for()

    async def mend(self, table):
        self.is_cut, self.is_deaf, self.held = False, False, None
        await table.page.evaluate("dispatchEvent(new Event('online'))")
        await table.page.locator("#controls.offline").wait_for(state="detached")


async def sit(room, *, own_time=False):
    game, table, line = await room.solo(board=BOARD), await room.blank(), Line()
    if own_time:
        await table.page.add_init_script(OWN_TIME)
    await table.page.route_web_socket("**/socket", line.connect)
    await table.visit(await room.site.link(ANN, game))
    return game, table, line


async def kept(table):
    return await table.page.evaluate("Object.keys(localStorage).filter(k => k !== 'session')")


@pytest.mark.parametrize("is_first_stored", [False, True])
async def test_unconfirmed_moves_outlive_a_reload_and_are_played_once(room, is_first_stored):
    game, table, line = await sit(room)
    if is_first_stored:
        line.is_deaf = True
    else:
        await line.cut(table)
    for move in FOUR_MOVES:
        await table.play(move, wait=False)
    async with asyncio.timeout(30):
        while is_first_stored and not (await room.position(game)).layout.waste:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    line.is_cut, line.is_deaf = True, True
    await table.page.reload()
    await line.mend(table)
    await table.settled()
    layout = (await room.position(game)).layout
    assert (layout.waste, layout.columns[5].up) == (cards("5C 6H"), cards("TD 9S 8H 7C"))
    assert await table.cards("w") == ["5C", "6H"] and await kept(table) == []


async def test_kept_moves_are_not_played_into_a_game_that_went_on_in_chat(room):
    game, table, line = await sit(room)
    await line.cut(table)
    for move in FOUR_MOVES:
        await table.play(move, wait=False)
    await execute(room.service, ANN, game, Play((DRAW,)))
    await table.page.reload()
    await line.mend(table)
    await expect(table.page.get_by_role("alert")).to_contain_text("last moves were not played")
    await table.settled()
    assert await table.cards("6") == ["TD"] and await kept(table) == []
    assert (await room.position(game)).layout.waste == cards("5C")


async def test_offline_the_back_arrow_says_so_and_three_draws_after_it_count(room):
    game, table, line = await sit(room)
    await line.cut(table)
    await table.press("All games")
    await expect(table.page.get_by_role("alert")).to_contain_text("no connection")
    await table.tap("d", times=3)
    await line.mend(table)
    await table.settled()
    assert (await room.position(game)).layout.waste == cards("5C 6H QS")


async def test_on_a_stalled_line_the_back_arrow_waits_for_moves_and_then_takes_none(room):
    game, table, line = await sit(room)
    line.stall()
    await table.tap("d")
    await table.press("All games")
    await table.tap("d", times=2)
    line.flow()
    await table.page.get_by_role("button", name="Klondike 6").tap()
    await table.settled()
    assert (await room.position(game)).layout.waste == cards("5C 6H QS")

    stock = await table.point("d")
    line.stall()
    await table.press("All games")
    await table.tap_at(stock)
    assert await table.pile("d").locator(".card").count() == 1 and await kept(table) == []


async def test_offline_a_wrong_move_is_not_shown_and_undo_is_not_stored_up(room):
    game, table, line = await sit(room)
    for _ in range(3):
        await table.play("d")
    await line.cut(table)
    await table.play("1-2/2", wait=False)
    await table.play("3-5", wait=False)
    await expect(table.page.get_by_role("alert")).to_have_text("That move is not possible.")
    assert (await table.cards("3"), await table.cards("5")) == (["QD"], ["7D"])
    await table.tap_at(await table.middle_of("Undo"), times=3)
    await expect(table.page.get_by_role("alert")).to_contain_text("no connection")
    await line.mend(table)
    await table.settled()
    assert await table.cards("2") == ["9S", "8H", "7C"]
    assert (await room.service.game(game)).details.line.undos == 0


@pytest.mark.parametrize(("stalled", "undos"), [(0, 3), (3000, 1)])
async def test_taps_on_undo_wait_for_a_short_lag_but_not_for_a_long_one(room, stalled, undos):
    game, table, line = await sit(room, own_time=True)
    for _ in range(3):
        await table.play("d")
    line.stall()
    await table.tap_at(await table.middle_of("Undo"), times=3)
    await table.page.locator("#controls.waiting").wait_for()
    await pause(table, stalled)
    line.flow()
    await table.settled()
    assert (await room.service.game(game)).details.line.undos == undos


_PLACES = """async views => {
    const script = document.querySelector('script[type=module]').src;
    const { placesFor } = await import(new URL('fits.js', script));
    const { pilesOf, notation, nameOf } = await import(new URL('piles.js', script));
    return views.map(view => {
        const piles = pilesOf(view);
        const grips = Object.entries(piles).flatMap(([pile, cards]) => cards
            .map((card, index) => ({ pile, index, card }))
            .slice('wf'.includes(nameOf(pile)) ? -1 : 0).filter(grip => grip.card));
        return grips.flatMap(grip =>
            placesFor(view.variant, piles, 0, grip).map(to => notation(piles, grip, to)));
    });
}"""


async def test_the_page_allows_just_the_moves_that_the_rules_do(room):
    chance, views = random.Random(1), []
    for key, variant in SOLO_VARIANTS.items():
        game = await room.service.game(await room.solo(key))
        game.position = numbered_deal(variant, 3).start()
        for step in range(240):
            if step % 5 == 0 or Move(0, RESERVE) in legal_moves(game.position):
                views.append(view_message(view_for(game, ANN.id, 0), None, None))
            if moves := legal_moves(game.position):
                game.position = play(game.position, chance.choice(moves))
    table = await room.sit()
    found = await table.page.evaluate(f"text => ({_PLACES})(JSON.parse(text))", json.dumps(views))
    legal = [{one["move"] for one in view["legal"]} - {"d"} for view in views]
    assert [*map(set, found)] == legal
    kinds = {re.sub(r"\d", "1", move[0] + move.partition("-")[2]) for one in legal for move in one}
    assert {"11", "11/1", "1f", "w1", "f1", "1r", "r1"} <= kinds
