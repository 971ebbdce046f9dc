"""Looking at the page: whether all of it fits, and what axe-core makes of it."""

import os

import pytest

from tests.support.demo import DESKTOP, PHONE, ROOT

AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
needs_axe = pytest.mark.skipif(
    not (AXE.exists() or os.environ.get("REQUIRE_CHROMIUM")),
    reason="axe-core is not installed: npm ci --prefix .ci",
)
RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
MISFITS = """() => {
    const boxes = new Map();
    const boxOf = one => boxes.get(one) ?? boxes.set(one, one.getBoundingClientRect()).get(one);
    const felt = boxOf(document.querySelector('#felt'));
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
        && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const cards = [...document.querySelectorAll('#board :is(.card, .slot)')]
        .filter(one => boxOf(one).width);
    const covers = one => cards.some(
        other => other.parentElement !== one.parentElement && meet(boxOf(one), boxOf(other)));
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [
        ...cards.filter(card => !within(boxOf(card), felt) || covers(card)),
        ...[...document.querySelectorAll('#game > *, #game button')]
            .filter(one => !within(boxOf(one), screen)),
        ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? [document.body] : []),
    ].map(one => one.outerHTML.slice(0, 80));
}"""
TWO_FRAMES = "() => new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"


async def show_page(table, is_shown):
    """A headless browser never hides one by itself."""
    await table.page.evaluate(
        """isShown => {
            Object.defineProperty(document, 'hidden', { value: !isShown, configurable: true });
            document.dispatchEvent(new Event('visibilitychange'));
        }""",
        is_shown,
    )


async def check_fit(table, game):
    await table.page.evaluate("game => history.replaceState(null, '', `#game=${game}`)", str(game))
    await table.page.reload()
    await table.settled()
    for width, height in (PHONE, PHONE[::-1], DESKTOP):
        await table.page.set_viewport_size({"width": width, "height": height})
        await table.page.evaluate(TWO_FRAMES)
        assert await table.page.evaluate(MISFITS) == [], width


async def check_with_axe(table):
    """The page must have been given `AXE` as an init script."""
    await table.page.evaluate(TWO_FRAMES)
    found = await table.page.evaluate("() => axe.run({ resultTypes: ['violations'] })")
    violations = [(one["id"], one["nodes"][0]["html"]) for one in found["violations"]]
    assert violations == [], violations
