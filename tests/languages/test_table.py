"""The live table in the made-up language."""

import json
import os
import re

import pytest

from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.players.preferences import set_preferences
from tests.languages.made_up import CODE, strings_in, translated, with_english
from tests.support.dailies import MONDAY_NOON, stock_dailies
from tests.support.demo import CHROMIUM, chromium
from tests.support.racing import race_of
from tests.support.reviews import thrown_away
from tests.support.service import ANN, CAT, match
from tests.support.sitting import Room
from tests.support.web import serving

READ = (
    *("label", "detail", "title", "heading", "told", "notes", "text", "confirm", "headline"),
    *("lines", "note", "stock_note", "alt", "paste", "leg_result"),
)
ON_THE_PAGE = """() => [document.title, ...document.body.innerText.split("\\n"),
    ...[...document.querySelectorAll("[aria-label]")].map(one => one.ariaLabel)]"""


@pytest.fixture
async def site(sqlite_url, threads):
    async with (
        open_store(sqlite_url, exclusive=True) as store,
        serving(Service(store, threads, lambda: MONDAY_NOON)) as site,
    ):
        yield site


async def test_no_english_comes_through_the_socket(site, drawn):
    service = site.service
    await set_preferences(service, ANN.id, language=CODE, locale="fr")
    await stock_dailies(service.store, days=1)
    lost, ann = str(await thrown_away(service, ANN)), await site.sit(ANN)
    await ann.ask(type="review", game=lost)
    await ann.ask(type="start", kind="solo", variant="harp")
    for move in ("d", "1-1"):
        await ann.play(move)
    await ann.ask(type="start", kind="daily", variant="klondike")
    for name in ("hint", "follow", "undo", "resign"):
        await ann.command(name)
    await ann.ask(type="share", game=ann.view["game"])
    games = [(await match(service, ANN, CAT, two_legs=True)).id]
    for style in ("same-deal", "simultaneous"):
        games.append((await race_of(service, [ANN, CAT], style)).id)
    for game in games:
        await ann.ask(type="open", game=str(game))
        await ann.play("d")
        await ann.command("resign")
    await ann.ws.send_json({"type": "lobby"})
    await ann.until("lobby")

    messages = [*map(json.loads, ann.raw)]
    assert {"lobby", "view", "sheet", "done"} <= {one["type"] for one in messages}
    texts = [*strings_in(messages, READ), ann.view["variant"]["name"]]
    assert len(texts) > 200 and not with_english([*texts, *drawn])


async def test_a_player_who_has_not_chosen_gets_the_language_of_their_discord(site):
    await set_preferences(site.service, ANN.id, locale="pt-BR")
    assert (await site.sit(ANN)).welcome["words"]["language"] == "pt-BR"
    assert (await site.sit(CAT)).welcome["words"] is None


async def test_before_sign_in_the_page_speaks_the_language_of_the_browser(site):
    async def page(accepted):
        return await (await site.http.get(site.url, headers={"Accept-Language": accepted})).text()

    assert '<html lang="en">' in await page("en-GB,de;q=0.5")
    html = await page(f"ja,{CODE}-GR;q=0.8,en;q=0.5")
    assert f'<html lang="{CODE}">' in html and translated("Solitaire") in html
    folder = re.search(r"static/\w+/", html)[0]
    words = await (await site.http.get(f"{site.url}{folder}words-{CODE}.json")).json()
    assert words["counted"]["stock"]["one"] != words["counted"]["stock"]["other"]
    headers = {"Accept-Language": CODE}
    spent = await site.http.post(f"{site.url}sign-in", json={"link": "x"}, headers=headers)
    assert not with_english((await spent.json())["text"])


@pytest.mark.skipif(not (CHROMIUM or os.environ.get("REQUIRE_CHROMIUM")), reason="no Chromium")
@pytest.mark.slow
async def test_the_page_changes_to_the_players_language_and_keeps_no_english(site):
    async with chromium() as browser:
        room = Room(site, browser)
        game = await room.solo()
        await set_preferences(site.service, ANN.id, language=CODE)
        table = await room.sit(game)
        page = table.page
        assert await page.locator("html").get_attribute("lang") == CODE
        texts = await page.evaluate(ON_THE_PAGE)
        for label in ("More", "How to play here", "Close", "All games", "Settings"):
            await table.press(translated(label))
            texts += await page.evaluate(ON_THE_PAGE)
        assert len(texts) > 100 and not with_english(texts) and not table.errors
