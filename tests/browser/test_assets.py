"""How the page and its files are served. No browser is needed for this."""

import io
import re

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from PIL import Image

from bot.web import assets


@pytest.fixture
async def client(workers):
    app = web.Application()
    assets.add_page(app, workers, {"demo": '"><b>'})
    async with TestClient(TestServer(app)) as client:
        yield client


async def folder_of(client):
    return re.search(r"static/\w+/", await (await client.get("/")).text())[0]


async def test_the_page_is_never_kept_and_its_files_are_kept_for_good(client):
    page = await client.get("/")
    assert page.headers["Cache-Control"] == "no-store"
    assert '<meta name="demo" content="&quot;&gt;&lt;b&gt;">' in await page.text()
    script = await client.get(f"/{await folder_of(client)}main.js")
    assert "immutable" in script.headers["Cache-Control"]
    assert script.headers["Content-Encoding"] == "gzip"
    assert script.headers["Access-Control-Allow-Origin"] == "*"


async def test_only_cards_that_exist_are_drawn(client):
    folder = await folder_of(client)
    strip = await client.get(f"/{folder}cards-7-2-H.webp")
    assert Image.open(io.BytesIO(await strip.read())).size == (13 * 180, 240)
    for name in ("back-0-2-H.webp", "cards-8-2-H.webp", "cards-0-99-H.webp", "index.html"):
        assert (await client.get(f"/{folder}{name}")).status == 404


async def test_the_manifest_has_what_a_home_screen_needs(client):
    manifest = await (await client.get("/manifest.json")).json()
    assert (manifest["name"], manifest["display"]) == ("Solitaire", "standalone")
    sizes = set()
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO(await (await client.get(f"/{icon['src']}")).read()))
        assert icon["sizes"] == f"{picture.width}x{picture.height}"
        sizes.add(picture.width)
    assert sizes >= {192, 512}


async def test_other_words_get_another_address(client, workers, monkeypatch):
    monkeypatch.setattr(assets, "page_words", dict)
    app = web.Application()
    assets.add_page(app, workers, {})
    async with TestClient(TestServer(app)) as other:
        assert await folder_of(other) != await folder_of(client)
