"""Our bridge to Discord's client, with Discord's own SDK as the measure."""

import os

import pytest
from playwright.async_api import Error

from tests.browser.fake_discord import DESKTOP, SDK, frame_in_discord, heard
from tests.support.demo import CHROMIUM, ROOT, chromium

IS_REQUIRED = bool(os.environ.get("REQUIRE_CHROMIUM"))
pytestmark = pytest.mark.skipif(not (CHROMIUM or IS_REQUIRED), reason="Chromium is not installed")

URL = "http://127.0.0.1/"  # Playwright answers every request to it
FOLDERS = {"ours": ROOT / "bot/web/static", "sdk": SDK / "output"}
OURS = "async () => (await import('/ours/activity.js')).signInWithDiscord('2')"
THEIRS = """async () => {
    const { DiscordSDK } = await import("/sdk/index.mjs");
    const sdk = new DiscordSDK("2", { disableConsoleLogOverride: true });
    await sdk.ready();
    await sdk.commands.authorize({
        client_id: "2", response_type: "code", state: "", prompt: "none", scope: ["identify"],
    });
    await sdk.commands.authenticate({ access_token: "access" });
}"""


async def answer(route):
    folder, _, name = route.request.url.removeprefix(URL).partition("/")
    if folder in FOLDERS:
        await route.fulfill(path=FOLDERS[folder] / name, content_type="text/javascript")
    elif folder == "activity":
        assert route.request.post_data_json == {"code": "code"}
        await route.fulfill(json={"session": "session", "access_token": "access"})
    else:
        await route.fulfill(body="<!doctype html>", content_type="text/html")


@pytest.fixture
async def page():
    async with chromium() as browser:
        page = await browser.new_page()
        await page.route("**/*", answer)
        yield page


@pytest.mark.skipif(
    not (SDK.exists() or IS_REQUIRED), reason="the SDK is not installed: npm ci --prefix .ci"
)
async def test_it_sends_what_the_sdk_sends(page):
    phones = [{"platform": "mobile", "mobile_app_version": one} for one in ("249.9", "250.0")]
    for device in (DESKTOP, *phones, {"platform": "mobile"}):
        sent = []
        for script in (OURS, THEIRS):
            await (await frame_in_discord(page, URL, device=device)).evaluate(script)
            sent.append(await heard(page))
        assert sent[0] == sent[1] and len(sent[0]) == 3


async def test_a_close_a_refusal_or_silence_ends_in_an_error(page):
    await page.clock.install()
    for count, step in enumerate(("HANDSHAKE", "AUTHORIZE", "AUTHENTICATE"), 1):
        frame = await frame_in_discord(page, URL, **{step: ["close"]})
        with pytest.raises(Error, match="closed the Activity: Gone"):
            await frame.evaluate(OURS)

        frame = await frame_in_discord(page, URL, **{step: ["silence"]})
        await frame.evaluate(f"() => {{ window.end = ({OURS})().catch(String) }}")
        await page.wait_for_function(f"heard.length === {count}")
        await page.clock.fast_forward("06:00")
        assert "did not answer" in await frame.evaluate("end")

    frame = await frame_in_discord(page, URL, AUTHORIZE=["refusal"])
    with pytest.raises(Error, match="refused: Denied"):
        await frame.evaluate(OURS)
    assert await frame.evaluate(OURS) == "session"
    assert [opcode for opcode, _ in await heard(page)] == [0, 1, 1, 1]
