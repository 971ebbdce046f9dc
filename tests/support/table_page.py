"""Drives the live table's page in Chromium, as a person would.

async with chromium() as browser:
    table = await TablePage.open(browser, await site.link(ANN, game.id))
    await table.play("5-1/2")
    print(await table.cards("1"))
"""

import asyncio
import re
import time

from tests.support.demo import PHONE

AT_REST = """() => !!document.querySelector('#game:not([hidden]) #board[aria-busy=false]')
    && !document.getAnimations().some(one => one instanceof CSSTransition)"""

_UNTIL_SEEN = """async ([x, y]) => {
    const script = document.querySelector('script[type=module]').src;
    const { isTooSoon } = await import(new URL('taps.js', script));
    while (isTooSoon(x, y, performance.now())) await new Promise(requestAnimationFrame);
}"""


class TablePage:
    """`page` is Playwright's. In a match, set `seat` to the side whose piles are meant."""

    def __init__(self, page, devtools, seat=None):
        self.page, self.devtools, self.seat = page, devtools, seat
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    @classmethod
    async def blank(cls, browser, size=PHONE, *, seat=None, motion=False, **options):
        """Without `motion`, cards land at once, which makes a test quick."""
        context = await browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            has_touch=True,
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        page = await context.new_page()
        return cls(page, await context.new_cdp_session(page), seat)

    @classmethod
    async def open(cls, browser, url, size=PHONE, **options):
        table = await cls.blank(browser, size, **options)
        await table.visit(url)
        return table

    async def visit(self, url):
        """Returns once a game or the start page shows."""
        await self.page.goto(url)
        if "#link=" in url:
            await self.press("Sit down at the table")
        await self.page.locator(":is(#lobby, .room, #board[aria-busy=false]):visible").wait_for()

    async def settled(self):
        """Until every move has its answer, and every card has landed."""
        async with asyncio.timeout(30):
            while not await self.page.evaluate(AT_REST):
                await self.page.wait_for_timeout(10)

    def pile(self, name):
        seat = "" if self.seat is None or name == "f" else f'[data-seat="{self.seat}"]'
        return self.page.locator(f'[data-pile="{name}"]{seat}')

    async def cards(self, pile):
        """Those face up, the buried one first."""
        cards = self.pile(pile).locator("[data-card]")
        return await cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    async def point(self, pile, count=1):
        """On the strip that shows of the pile's `count`th card from the end, or on its place."""
        return await self.pile(pile).first.evaluate(
            """(pile, count) => {
                const card = [...pile.querySelectorAll('.card')].at(-count);
                const box = (card ?? pile).getBoundingClientRect();
                return [box.x + box.width / 2, box.y + (count > 1 ? 4 : box.height / 2)];
            }""",
            count,
        )

    async def touch(self, kind, *points, **fields):
        event = {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        await self.devtools.send("Input.dispatchTouchEvent", event | fields)

    async def slide(self, start, end, steps=3):
        """Move a finger that is down."""
        for step in range(1, steps + 1):
            point = [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
            await self.touch("touchMove", point)

    async def drag(self, source, target, count=1, steps=3):
        await self.swipe(await self.point(source, count), await self.point(target), steps)

    async def swipe(self, start, end, steps=3):
        await self.touch("touchStart", start)
        await self.slide(start, end, steps)
        await self.touch("touchEnd")

    async def tap(self, pile, count=1, times=1):
        await self.tap_at(await self.point(pile, count), times)

    async def tap_at(self, point, times=1):
        """The first as soon as the page takes it for meant, and any others at once."""
        await self._until_seen(point)
        now = time.time()  # so that a busy machine neither parts them nor makes one a long press
        for _ in range(times):
            down = self.touch("touchStart", point, timestamp=now)
            await asyncio.gather(down, self.touch("touchEnd", timestamp=now))

    async def _until_seen(self, point):
        async with asyncio.timeout(30):
            await self.page.evaluate(_UNTIL_SEEN, point)

    async def play(self, move, *, wait=True):
        """By touch. The move is in canonical notation."""
        if move == "d":
            await self.tap("d")
        elif move[0] == "f":
            tops = self.pile("f").locator(f'[data-card="{move[1:3]}"]:last-child')
            box = await tops.last.bounding_box()
            await self.swipe((box["x"] + 9, box["y"] + 9), await self.point(move[-1]))
        else:
            source, target, count = re.fullmatch(r"(.)-(.)(?:/(\d+))?", move).groups(1)
            await self.drag(source, target, int(count))
        if wait:
            await self.settled()

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def press(self, label):
        """The topmost button with this label."""
        await self._until_seen(await self.middle_of(label))
        await self.button(label).tap()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).last

    async def middle_of(self, label):
        await self.button(label).scroll_into_view_if_needed()
        box = await self.button(label).bounding_box()
        return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
