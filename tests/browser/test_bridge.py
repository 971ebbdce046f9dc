"""Our bridge to Discord's client, with Discord's own SDK as the measure."""

import os

import pytest

from tests.browser.fake_discord import DESKTOP, SDK, asked, frame_in_discord, heard
from tests.support.demo import CHROMIUM, ROOT, chromium

IS_REQUIRED = bool(os.environ.get("REQUIRE_CHROMIUM"))
pytestmark = pytest.mark.skipif(not (CHROMIUM or IS_REQUIRED), reason="Chromium is not installed")

URL = "http://127.0.0.1/"  # Playwright answers every request to it
FOLDERS = {"ours": ROOT / "bot/web/static", "sdk": SDK / "output"}
SIGN_IN = """async () => {
    window.activity ??= new (await import("/ours/activity.js")).Activity("2");
    return activity.signIn();
}"""
OURS = f"""async () => {{
    await ({SIGN_IN})();
    await activity.onPictureInPicture(() => {{}});
    await activity.setStatus("Klondike");
    await activity.invite("Come");
    await activity.share("Won");
    await activity.openOutside("https://cards.test/");
}}"""
THEIRS = """async () => {
    const { DiscordSDK } = await import("/sdk/index.mjs");
    const sdk = new DiscordSDK("2", { disableConsoleLogOverride: true });
    await sdk.ready();
    await sdk.commands.authorize({
        client_id: "2", response_type: "code", state: "", prompt: "none",
        scope: ["identify", "rpc.activities.write"],
    });
    await sdk.commands.authenticate({ access_token: "access" });
    await sdk.subscribe("ACTIVITY_LAYOUT_MODE_UPDATE", () => {});
    await sdk.commands.setActivity({ activity: { type: 0, details: "Klondike" } });
    await sdk.commands.openInviteDialog();
    await sdk.commands.shareLink({ message: "Won" });
    await sdk.commands.openExternalLink({ url: "https://cards.test/" });
}"""


async def answer(route):
    folder, _, name = route.request.url.removeprefix(URL).partition("/")
    if folder in FOLDERS:
        await route.fulfill(path=FOLDERS[folder] / name, content_type="text/javascript")
    elif folder == "activity":
        assert route.request.post_data_json == {"code": "code", "instance": "instance-1"}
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
    assert SDK.exists(), "npm ci --prefix .ci"  # or the frame would wait for it for ever
    phones = [{"platform": "mobile", "mobile_app_version": one} for one in ("249.9", "250.0")]
    for device in (DESKTOP, *phones, {"platform": "mobile"}):
        sent = []
        for script in (OURS, THEIRS):
            await (await frame_in_discord(page, URL, device=device)).evaluate(script)
            sent.append(await heard(page))
        assert sent[0] == sent[1] and len(sent[0]) == 8


async def test_a_close_a_refusal_or_silence_is_told_apart_and_can_be_tried_again(page):
    await page.clock.install()
    for count, step in enumerate(("HANDSHAKE", "AUTHORIZE"), 1):
        frame = await frame_in_discord(page, URL, **{step: ["close"]})
        assert await frame.evaluate(SIGN_IN) == {"failure": "refused", "reason": "Gone"}

        frame = await frame_in_discord(page, URL, **{step: ["silence"]})
        await frame.evaluate(f"() => {{ window.end = ({SIGN_IN})() }}")
        await page.wait_for_function(f"heard.length === {count}")
        await page.clock.fast_forward("06:00")
        assert await frame.evaluate("end") == {"failure": "silent"}

    refusing = dict.fromkeys(("AUTHORIZE", "AUTHENTICATE", "OPEN_INVITE_DIALOG"), ("refusal",))
    frame = await frame_in_discord(page, URL, **refusing)
    assert await frame.evaluate(SIGN_IN) == {"failure": "refused", "reason": "Denied"}
    assert (await asked(page, "CAPTURE_LOG"))["message"] == "Discord refused AUTHORIZE: Denied"
    assert (await frame.evaluate(SIGN_IN))["session"] == "session"
    assert [opcode for opcode, _ in await heard(page)].count(0) == 1
    assert await frame.evaluate("activity.invite('Come')")
    assert await asked(page, "SHARE_LINK") == {"message": "Come"}
