"""No word at the live table is cut off, in any language, on a phone held either way."""

import pytest
from playwright.async_api import expect

from render.text.language import languages
from solitaire.service.dailies.attempts import open_daily
from solitaire.service.dailies.calendar import day_of
from solitaire.service.games.commands import Hint, Resign
from solitaire.service.games.execute import execute
from solitaire.service.players.preferences import set_preferences
from tests.browser.looking import TWO_FRAMES
from tests.support.dailies import stock_dailies
from tests.support.demo import PHONE
from tests.support.service import ANN, request

SEEN_STOCK = (
    "1: (KS) 8H | 2: 9C | 3: TD | 4: 5S | stock: 7C 7S 8D 9S 4D 4H AS AD KH KD | redeals: 1"
)
LOST = "1: (KS) 8H | stock: 9D | redeals: 1"
NEAR_A_STALL = "1: (KD) 8H | stock: 5C 6H QS 7C 7S | idle: 4"
CUT = """() => {
    const top = document.querySelector('dialog[open]') ?? document.querySelector('main');
    const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
        && a.top >= b.top - 3 && a.bottom <= b.bottom + 3;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const isCut = (box, element) => {
        // What scrolls can be reached, but the answers to a result must be in sight.
        const mayScroll = !element.closest('#panel .answers, .menu');
        for (let one = element; one; one = one.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(one);
            const frame = one.getBoundingClientRect();
            if (overflowY === 'auto' && mayScroll) return box.right > frame.right;
            const holds = overflowX !== 'visible' || one.matches('button, .strip, #top');
            if (holds && !within(box, frame)) return true;
        }
        return !within(box, screen);
    };
    const cut = [], walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
        const element = text.parentElement, range = new Range();
        range.selectNode(text);
        const isUnseen = element.closest('.unseen, .score bdi, :is(.match, .racing) #heading')
            || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        if (!isUnseen && [...range.getClientRects()].some(box => isCut(box, element))) {
            cut.push(text.data);
        }
    }
    return cut;
}"""


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
async def test_no_text_is_cut_off(room, language):
    service, cut = room.service, []
    await stock_dailies(service.store, 1)
    await set_preferences(service, ANN.id, language=language)
    daily = await open_daily(service, request(ANN), "milligan-harp", day_of(service.now()))
    lost = await room.solo(board=LOST, number=123456789)
    await execute(service, ANN, lost, Hint())
    table = await room.sit(daily)

    async def look():
        for width, height in (PHONE[::-1], PHONE):
            await table.page.set_viewport_size({"width": width, "height": height})
            await table.page.evaluate(TWO_FRAMES)
            cut.extend((width, text) for text in await table.page.evaluate(CUT))

    async def go_to(game):
        await table.page.evaluate("game => { location.hash = `game=${game}` }", str(game))
        await table.page.reload()
        await table.settled()
        await look()

    await look()
    await execute(service, ANN, daily, Resign())
    await expect(table.page.locator("#panel")).to_be_visible()
    await look()
    await go_to(lost)
    await go_to(await room.match(NEAR_A_STALL, NEAR_A_STALL))
    await go_to(await room.solo(board=SEEN_STOCK))
    await table.page.locator("[data-control=more]").press("Enter")
    await look()
    assert not cut, str(cut)
