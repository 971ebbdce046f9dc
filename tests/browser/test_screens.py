"""What the live table's page shows, and what that costs."""

from functools import partial

import pytest
from playwright.async_api import expect

from solitaire.rules.cards import DECK
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import Player
from tests.browser.looking import AXE, RUN, check_fit, check_with_axe, needs_axe
from tests.support.demo import DESKTOP
from tests.support.page_costs import drag_about, first_load, metrics
from tests.support.service import ANN, BEN, request

LONGEST = f"1: ({'2C ' * 7}) {' '.join(card.code for card in (DECK * 2)[:90])}"


@pytest.mark.slow
async def test_every_game_fits_every_screen_also_with_its_longest_columns(room):
    crowded = f"rest: ({'2C ' * 6}) {RUN} | stock: 4D 5D | waste: 6D 7D 8D"
    games = [await room.solo(key) for key in SOLO_VARIANTS]
    games += [
        await room.solo("double", crowded),
        await room.solo("miss-milligan", f"rest: {RUN} | reserve: {RUN}"),
        await room.solo("milligan-yukon", LONGEST.replace("1:", "8:") + " | stock: 4D"),
        await room.match(crowded, crowded),
    ]
    table = await room.sit()
    for game in games:
        await check_fit(table, game)


async def test_a_crowded_column_spreads_around_the_card_that_is_tapped(room):
    table = await room.sit(await room.solo("milligan-yukon", LONGEST))
    await table.tap("1", count=40)
    await table.settled()
    first, second = [await table.page.locator(".picked").nth(n).bounding_box() for n in (0, 1)]
    assert second["y"] - first["y"] >= first["height"] / 4


@needs_axe
async def test_axe_finds_nothing(room):
    table = await room.blank()
    await table.page.add_init_script(path=AXE)

    check = partial(check_with_axe, table)
    await table.page.goto(room.site.url)
    await expect(table.page.get_by_text("You are not signed in")).to_be_visible()
    await check()
    await table.page.goto("about:blank")
    await table.visit(await room.site.link(ANN, await room.match()))
    await check()
    await table.press("All games")
    await expect(table.page.locator("#lobby")).to_be_visible()
    await check()
    await table.page.locator("[data-shelf=solo] .tile").first.tap()
    await table.settled()
    await table.tap("1")
    await check()
    for label in ("More", "Settings"):
        await table.press(label)
        await check()
    for look in ("Grey", "Light table", "Red"):
        await table.page.get_by_label(look, exact=True).first.check()
        await check()
    for label in ("Close", "More", "Resign", "Resign"):
        await table.press(label)
    await expect(table.page.locator("#panel")).to_be_visible()
    await check()


# The clock lays out its digits until a card is held, so its time runs only from then.
_TIME_RUNS_ONLY_IN_A_DRAG = """async () => {
    const now = Date.now, stopped = now(), paint = CanvasRenderingContext2D.prototype.fillText;
    Date.now = () => (document.querySelector(".card.held") ? now() : stopped);
    window.painted = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        painted.add(text);
        paint.call(this, text, ...place);
    };
    await new Promise(done => setTimeout(done, 600));  // the clock's next tick
    document.body.getBoundingClientRect();
}"""


async def test_a_drag_causes_no_layout_though_the_clock_runs_on(room):
    table = await room.sit(await room.match(f"1: (2C) {RUN}", "1: 5D"), seat=0, motion=True)
    await table.settled()
    start = await table.point("1", 13)
    await table.page.evaluate(_TIME_RUNS_ONLY_IN_A_DRAG)
    before = await metrics(table)
    await drag_about(table, start, seconds=1.2)
    await table.page.wait_for_function("() => painted.size > 1")
    await expect(table.page.locator("#clock canvas")).to_be_visible()
    assert await table.page.locator(".card.held").count() == 13
    assert (await metrics(table))["LayoutCount"] == before["LayoutCount"]


async def test_the_first_load_is_small_even_with_the_largest_cards(room):
    assert 150_000 < await first_load(room, await room.solo(), DESKTOP, density=3) <= 300_000


async def test_a_face_down_card_has_no_identity_even_after_an_undo(room):
    table = await room.sit(await room.solo(board="1: (KD) AS | stock: 5C"))
    await table.play("1-f")
    await table.press("Undo")
    await expect(table.pile("1").locator('[data-card="AS"]')).to_be_visible()
    html = await table.pile("1").locator(".card").first.evaluate("card => card.outerHTML")
    assert not [word for word in ("KD", "King", "--rank", "--strip") if word in html]


async def test_a_name_with_markup_stays_text(room):
    mallory = Player(7, "<img src=x> **<b>M")
    table = await room.sit(await room.match(second=mallory))
    await expect(table.page.locator("#scores")).to_contain_text(mallory.name)
    await table.press("All games")
    await expect(table.page.locator("#lobby")).to_contain_text(mallory.name)
    assert await table.page.locator('img[src="x"]').count() == 0


async def test_a_challenge_is_accepted_at_the_table(room):
    call = await challenges.challenge(room.service, request(ANN), BEN, Terms())
    table = await room.sit(call.id, BEN, seat=1)
    await table.press("Accept")
    await expect(table.pile("7").locator("[data-card]")).to_have_count(1)
    await expect(table.page.get_by_role("timer")).to_be_visible()


async def test_a_link_is_spent_by_a_click_even_where_storage_throws(room):
    table, link = await room.blank(), await room.site.link(ANN, await room.solo())
    await table.page.add_init_script(
        """for (const name of ['localStorage', 'sessionStorage'])
            Object.defineProperty(window, name, { get() { throw new Error('denied'); } });"""
    )
    await table.page.goto(link)
    await expect(table.page.get_by_role("button")).to_be_visible()
    await table.page.goto("about:blank")
    await table.visit(link)
    assert "link=" not in table.page.url
    assert len(await table.cards("7")) == 1


async def test_a_session_in_the_address_counts_only_in_the_demo(room):
    table = await room.blank()
    await table.page.goto(f"{room.site.url}#session={await room.site.session(ANN)}")
    await expect(table.page.get_by_text("You are not signed in")).to_be_visible()
