"""Learning a match at the table, and following one."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from solitaire.service.lessons.script import TASKS
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import COMPUTER, Player
from tests.support.arranging import arrange
from tests.support.service import ANN, request
from tests.support.tables import table

pytestmark = pytest.mark.slow

# When the timer fired that took each card to a foundation. Its arrival may be seen much later.
WATCH_HOME = """() => {
    window.arrivals = [];
    let firedAt = 0;
    const later = setTimeout;
    window.setTimeout = (act, delay) => later(() => { firedAt = performance.now(); act() }, delay);
    const count = () => document.querySelectorAll('[data-pile=f] .card').length;
    new MutationObserver(() => {
        while (arrivals.length < count()) arrivals.push(firedAt);
    }).observe(document.querySelector('#board'), { childList: true, subtree: true });
}"""


async def test_the_start_page_leads_through_the_guided_match_and_recommends_it_once(room):
    page = await room.sit(seat=0)
    await page.page.locator(".tile.calling", has_text="Guided match").click()
    for step, task in enumerate(TASKS, 1):
        await expect(page.page.locator("#heading")).to_contain_text(f"step {step} of 8")
        await page.settled()
        if task.point == "hold":
            await expect(page.page.locator("#notes")).to_contain_text("hold it back")
            await page.play("6-f")
            await expect(page.page.get_by_role("alert")).to_contain_text("take the only place")
            assert await page.cards("6") == ["3H"]
        await page.play(str(task.move))
    await expect(page.page.locator("#panel h2")).to_have_text("You win 4–3")
    await page.press("All games")
    await expect(page.button("Guided match")).to_be_visible()
    await expect(page.page.locator(".tile.calling")).to_have_count(0)


async def test_every_move_of_the_computer_is_seen_up_to_the_end_of_a_leg(room):
    terms = Terms(level="medium", two_legs=True)
    game = await challenges.challenge(room.service, request(ANN), Player(COMPUTER), terms)
    idle = "1: 8H | stock: 5D 5C 9S 9C"
    rival = "1: (3S 2S) AS | stock: 4S 5S 9C 9S 6S"
    await arrange(room.service, game.id, table("match", idle, rival))
    page = await room.sit(game.id, seat=0)
    await page.page.evaluate(WATCH_HOME)
    await page.play("d", wait=False)
    await expect(page.button("On to the next leg")).to_be_visible(timeout=60_000)
    arrivals = await page.page.evaluate("arrivals")
    assert len(arrivals) >= 5 and min(b - a for a, b in pairwise(arrivals)) > 200
    await page.press("On to the next leg")
    await page.settled()
    await expect(page.page.get_by_text("leg 2 of 2, after").first).to_be_in_viewport()

    await page.page.locator("#notes").click()
    await expect(page.page.locator("dialog h2")).to_have_text("Last moves")
    await expect(page.page.locator("dialog")).to_contain_text("Shown at the end")
    await page.press("Close")
    await page.press("More")
    await page.press("Rules")
    await expect(page.page.locator("dialog")).to_contain_text(
        "The eight foundations belong to both"
    )
