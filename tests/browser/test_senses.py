"""What the live table lets a player hear and feel, and see where the system sets the colours."""

import io
import re

import pytest
from PIL import Image, ImageChops
from playwright.async_api import expect

from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.preferences import set_preferences
from tests.browser.looking import TWO_FRAMES, show_page
from tests.support.racing import race_of
from tests.support.service import ANN, BEN, draw, request

BOARD = "1: (KD) 8H 7C | 2: 9S | 4: (2D) AS | 5: 4D | stock: 5C 6H QS"
LISTEN = """window.heard = [];
    window.felt = [];
    const { start } = OscillatorNode.prototype, rustle = AudioBufferSourceNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        heard.push(this.frequency.value);
        start.call(this, at);
    };
    AudioBufferSourceNode.prototype.start = function (at) {
        heard.push('rustle');
        rustle.call(this, at);
    };
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this }
    };
    navigator.vibrate = pattern => felt.push(pattern);"""
WRONG, YOUR_TURN, CHALLENGE, START, HURRY, WIN = 220, 659, 784, 1175, 988, 1319  # a tone of each

pytestmark = pytest.mark.slow


async def listening(room, game, **options):
    table = await room.blank(**options)
    await table.page.add_init_script(LISTEN)
    await table.visit(await room.site.link(ANN, game))
    await table.page.wait_for_function("() => window.audio?.state === 'running'")
    return table


async def hears(table, sound):
    await table.page.wait_for_function("sound => heard.splice(0).includes(sound)", arg=sound)


async def test_cards_a_wrong_drop_your_turn_and_low_time_are_heard_until_muted(room):
    game = await room.match(BOARD, BOARD)
    table = await listening(room, game, seat=0)
    await table.play("1-2/2")
    await hears(table, "rustle")
    await table.play("5-2")
    await hears(table, WRONG)
    await table.play("d")
    await draw(room.service, await room.view(game, BEN))
    await hears(table, YOUR_TURN)
    assert len(await table.page.evaluate("() => felt")) == 2
    left = (await room.view(game)).clock.deadline - room.service.now()
    await table.page.evaluate(
        "by => { const now = Date.now(); Date.now = () => now + by }", 1000 * (left - 10)
    )
    await hears(table, HURRY)

    await table.keys("m")
    await table.play("5-2")
    await table.play("4-f")
    assert (await table.cards("f"), await table.page.evaluate("() => heard")) == (["AS"], [])


async def test_a_challenge_and_the_start_of_a_race_are_heard(room):
    table = await listening(room, None)
    await challenges.challenge(room.service, request(BEN), ANN, Terms())
    await hears(table, CHALLENGE)
    await race_of(room.service, [BEN, ANN])
    await hears(table, START)


async def test_a_win_is_heard_also_with_reduced_motion(room):
    table = await listening(room, await room.solo(board="1: KS | home: QS KH KD KC"))
    await table.play("1-f")
    await hears(table, WIN)


async def test_a_hidden_page_notifies_of_a_turn_if_the_player_has_asked(room):
    game = await room.match(BOARD, BOARD)
    table = await room.sit(game, seat=0, permissions=["notifications"])
    await table.page.evaluate(
        """() => {
            const { prototype } = ServiceWorkerRegistration, show = prototype.showNotification;
            window.notified = [];
            prototype.showNotification = async function (title, options) {
                await show.call(this, title, options);
                notified.push(title);
            };
        }"""
    )
    for asks in (False, True):
        if asks:
            await table.press("More")
            await table.press("Settings")
            await table.page.get_by_label("Notify me").check()
            await table.page.evaluate("async () => { await navigator.serviceWorker.ready }")
            await table.press("Close")
        await table.keys("d")
        await expect(table.page).not_to_have_title(re.compile("Your turn"))
        await show_page(table, False)
        await draw(room.service, await room.view(game, BEN))
        await expect(table.page).to_have_title(re.compile("Your turn"))
        if not asks:
            await show_page(table, True)
    await table.page.wait_for_function("() => notified.length")
    assert await table.page.evaluate("() => notified") == ["Your turn"]


async def test_with_forced_colours_every_mark_shows(room):
    await set_preferences(room.service, ANN.id, one_tap=False)
    table = await room.sit(await room.solo(board=BOARD), forced_colors="active")

    async def look(pile):
        box = await table.pile(pile).bounding_box()
        around = {"x": box["x"] - 3, "y": box["y"], "width": box["width"] + 6, "height": 40}
        return Image.open(io.BytesIO(await table.page.screenshot(clip=around))).convert("L")

    def differ(one, other):
        return sum(ImageChops.difference(one, other).histogram()[60:]) > 100

    empty, plain = await look("7"), {pile: await look(pile) for pile in "245"}
    assert differ(empty, Image.new("L", empty.size, "white"))
    await table.tap("5")
    assert differ(await look("5"), plain["5"])
    await table.tap("1", count=2)
    assert differ(await look("2"), plain["2"])
    await table.press("Hint")
    await expect(table.page.locator(".ring.hinted")).to_have_count(1)
    assert any([differ(await look(pile), plain[pile]) for pile in "24"])


@pytest.mark.parametrize(
    "lost", ["**/piles.js", "**/words-en.json", "**/board.css", "**/cards-*-H.webp", "**/boot.js"]
)
async def test_the_page_comes_though_a_request_has_failed(room, lost):
    table, failed = await room.blank(), []

    async def fail(route):
        failed.append(route)
        await route.abort()

    await table.page.route(lost, fail, times=1)
    await table.visit(await room.site.link(ANN, await room.solo(board=BOARD)))
    await expect(table.page.locator('[data-card="AS"]')).to_have_css("position", "absolute")
    await table.page.evaluate(TWO_FRAMES)  # for the cards to be laid out anew
    await table.play("4-f")
    assert failed and await table.cards("f") == ["AS"]


async def test_the_page_says_that_it_loads_before_its_script_has_come(room):
    table = await room.blank()
    await table.page.route("**/main.js", lambda route: None)
    await table.page.goto(room.site.url, wait_until="commit")
    await expect(table.page.get_by_text("Loading…")).to_be_visible()
    await expect(table.page.get_by_role("button")).to_have_count(0)


async def test_on_a_home_screen_a_link_is_pasted(room):
    table = await room.blank()
    await table.page.add_init_script(
        "const real = matchMedia; matchMedia = one => real(one.replace('standalone', 'browser'))"
    )
    await table.page.goto(room.site.url)
    await table.page.get_by_role("textbox").fill("hello")
    await expect(table.page.get_by_text("not a link to the table")).to_be_visible()
    await table.page.get_by_role("textbox").fill(f" <{await room.site.link(ANN)}>")
    await table.press("Sit down at the table")
    await expect(table.page.locator("#lobby")).to_be_visible()
