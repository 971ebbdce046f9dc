import pytest
from playwright.async_api import expect

from solitaire.service.games.commands import Count, Resign
from solitaire.service.games.execute import execute
from tests.support.reviews import play_greedily, thrown_away
from tests.support.service import ANN, BEN


async def test_a_review_shows_its_pictures_and_leads_into_a_practice_game(room):
    table = await room.sit(await thrown_away(room.service, ANN))
    await table.press("Review")
    dialog = table.page.locator("dialog")
    await expect(dialog).to_contain_text("The hidden cards decided it", timeout=60_000)
    await table.page.wait_for_function(
        "() => [...document.querySelectorAll('dialog img')].filter(i => i.naturalWidth).length == 2"
    )
    await table.press("Play from here")
    await expect(table.page.locator("#heading")).to_contain_text("practice")
    await table.settled()
    assert len(await table.cards("5")) >= 2


@pytest.mark.slow
async def test_a_finished_match_is_stepped_through_and_taken_up_with_a_hint(room):
    game_id = await room.match(two_legs=True)
    await play_greedily(room.service, game_id, 12)
    for player in (ANN, BEN):
        await execute(room.service, player, game_id, Count())
    await play_greedily(room.service, game_id, 12)
    await execute(room.service, BEN, game_id, Resign())
    table = await room.sit(game_id)

    def cards():
        found = "els => els.map(el => el.parentNode.dataset.pile + el.dataset.card).sort()"
        return table.page.eval_on_selector_all(".column [data-card]", found)

    at_the_end, notes = await cards(), table.page.locator("#notes")
    await table.press("Replay")
    await expect(notes).to_have_text("Leg 1 of 2 · The cards as they were dealt")
    dealt = await cards()
    assert len(dealt) == 14
    await table.keys("End")
    assert await cards() == at_the_end
    await table.keys("Home")
    await table.press("Next")
    await expect(table.page.locator(".stepper output")).to_contain_text("1 / ")
    await table.keys("ArrowLeft")
    assert await cards() == dealt
    await table.press("Play from here")
    await expect(table.page.locator("#scores")).to_contain_text("Hard computer")
    await table.settled()
    await table.press("Hint")
    await expect(notes).to_contain_text("💡")
    assert await cards() == dealt
