"""Onlookers, a crowd of rivals and reactions, on the page."""

import pytest
from playwright.async_api import expect

from solitaire.service.games.commands import Resign
from solitaire.service.games.execute import execute
from solitaire.service.matches import challenges
from tests.support.racing import FIELD, race_of
from tests.support.service import ANN, BEN, CAT, request

pytestmark = pytest.mark.slow


async def test_a_phone_shows_all_eight_racers_to_a_racer_and_to_an_onlooker(room):
    computers = ["slow", "steady", "quick", "quick"]
    race = await race_of(room.service, [ANN, BEN, *FIELD[-2:]], "same-deal", computers)
    table = await room.sit(race.id)
    await expect(table.page.locator("#scores .racer:visible")).to_have_count(8)
    assert len(set(await table.page.locator("#scores bdi").all_inner_texts())) == 8
    await table.page.locator(".rivals").click()
    await expect(table.page.locator("dialog .places li")).to_have_count(8)
    onlooker = await room.sit(race.id, CAT)
    await expect(onlooker.page.locator("#gate .places li")).to_have_count(8)


async def test_a_reaction_shows_until_it_is_muted_and_a_watcher_follows_the_rematch(room):
    game = await room.match()
    ann, cat = await room.sit(game), await room.sit(game, CAT)
    await ann.press("React")
    await ann.press("🍀 Good luck!")
    await expect(cat.page.locator(".bubble")).to_contain_text("Good luck!")
    await ann.press("React")
    await ann.press("Mute reactions")
    ben = await room.site.sit(BEN, game)
    await ben.ask(type="react", game=str(game), reaction="oops")
    await expect(cat.page.locator(".bubble.seat-1")).to_contain_text("Oops!")

    await execute(room.service, ANN, game, Resign())
    await expect(ann.button("Rematch")).to_be_visible()
    assert "Oops" not in await ann.page.locator("#spoken").text_content()
    await challenges.rematch(room.service, request(ANN), game)
    rematch = await challenges.rematch(room.service, request(BEN), game)
    await cat.page.wait_for_url(f"**#game={rematch.id}")
