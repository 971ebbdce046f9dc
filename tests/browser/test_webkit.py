"""The live table in a second engine."""

import os

import pytest

from data.store import open_store
from solitaire.service.context import Service
from tests.support.dailies import MONDAY_NOON
from tests.support.service import ANN
from tests.support.sitting import Room
from tests.support.tables import cards
from tests.support.web import serving
from tests.support.webkit import DRIVER, webkit


@pytest.mark.slow
@pytest.mark.skipif(
    not (DRIVER or os.environ.get("REQUIRE_WEBKIT")), reason="needs webkit2gtk-driver and xvfb"
)
async def test_a_player_signs_in_and_plays_in_webkit(sqlite_url, workers):
    async with (
        open_store(sqlite_url, exclusive=True) as store,
        serving(Service(store, workers, lambda: MONDAY_NOON)) as site,
        webkit() as browser,
    ):
        room = Room(site, None)
        game = await room.solo(board="1: (KD) 8H | 2: 9S | stock: 5C 6H")
        await browser.call("/url", url=await site.link(ANN, game))
        await browser.click("#gate > button")
        await browser.settled()
        await browser.drag("[data-card='8H']", "[data-card='9S']")
        await browser.settled()
        await browser.click("[data-pile=d] .slot")
        await browser.settled()
        layout = (await room.position(game)).layout
        assert (layout.columns[1].up, layout.waste) == (cards("9S 8H"), cards("5C"))
        await browser.find("[data-pile=w] [data-card='5C']")
