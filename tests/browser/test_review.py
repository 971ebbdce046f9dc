from playwright.async_api import expect

from tests.support.reviews import thrown_away
from tests.support.service import ANN


async def test_a_review_shows_its_pictures_and_leads_into_a_practice_game(room):
    table = await room.sit(await thrown_away(room.service, ANN))
    await table.press("Review")
    dialog = table.page.locator("dialog")
    await expect(dialog).to_contain_text("The hidden cards decided it", timeout=20_000)
    await table.page.wait_for_function(
        "() => [...document.querySelectorAll('dialog img')].filter(i => i.naturalWidth).length == 2"
    )
    await table.press("Play from here")
    await expect(table.page.locator("#heading")).to_contain_text("practice")
    await table.settled()
    assert len(await table.cards("5")) >= 2
