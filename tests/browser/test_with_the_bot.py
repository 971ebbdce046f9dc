"""The page against the bot as a real process, with the loopback Discord as its chat."""

import asyncio
import os

import psutil
import pytest
from playwright.async_api import expect

from solitaire.rules.moves import DRAW
from solitaire.service.context import Service
from solitaire.service.games.views import view
from solitaire.service.players.preferences import set_preferences
from tests.loopback.process import BotProcess
from tests.loopback.table import link_in, table_settings
from tests.process.conftest import discord as discord
from tests.process.conftest import store as store
from tests.support.demo import CHROMIUM, chromium
from tests.support.playing import game_id_of
from tests.support.table_page import TablePage

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("REQUIRE_CHROMIUM")), reason="Chromium is not installed"
)


class Line:
    """Between the page and the bot. While `is_deaf`, nothing gets back to the page."""

    is_deaf = False

    async def connect(self, page):
        if self.is_deaf:
            await page.close()
        else:
            page.connect_to_server().on_message(lambda text: self.is_deaf or page.send(text))


@pytest.mark.slow
async def test_a_match_between_a_table_and_chat_survives_kill_9(discord, store, tmp_path):
    service, line, channel = Service(store, None), Line(), discord.channel()
    async with BotProcess(discord, tmp_path, table_settings()) as bot, chromium() as browser:
        for player in (ann := discord.user("Ann"), ben := discord.user("Ben")):
            await set_preferences(service, player.id, end_turn="never")
        board = (await discord.slash(ann, channel, "challenge", opponent=ben).finished()).reply
        await discord.click(ben, board, board.button("Accept")).finished()
        at_table, in_chat = (ann, ben) if "Ann to play" in board.text else (ben, ann)
        game_id = game_id_of(board)
        offer = await discord.click(at_table, board, board.button("Table")).finished()
        seat = (await view(service, at_table.id, game_id)).seat
        table = await TablePage.blank(browser, seat=seat)
        await table.page.route_web_socket("**/socket", line.connect)
        await table.visit(link_in(offer.reply))

        async def draws():
            async with store.read() as tables:
                return [one.seat for one in await tables.games.log(game_id) if DRAW in one.moves]

        async def answer_in_chat():
            await discord.until(lambda: f"{in_chat.name} to play" in board.text)
            await discord.click(in_chat, board, board.button("Draw")).finished()
            assert f"{at_table.name} to play" in board.text

        async def table_catches_up():
            seen = await view(service, at_table.id, game_id)
            for side, layout in enumerate(seen.position.layouts):
                top = table.page.locator(f'[data-pile="w"][data-seat="{side}"] [data-card]').last
                if layout.waste:
                    code = layout.waste[-1].code
                    await expect(top).to_have_attribute("data-card", code)
            await table.settled()

        await table.play("d")
        await answer_in_chat()
        await table_catches_up()

        # A move that was sent, and that the bot never read.
        psutil.Process(bot.pid).suspend()
        await table.play("d", wait=False)
        await bot.kill()
        assert len(await draws()) == 2
        await bot.start()
        await answer_in_chat()
        await table_catches_up()

        # A move that was stored, and whose answer was lost. It is sent again on the next turn.
        line.is_deaf = True
        await table.play("d", wait=False)
        async with asyncio.timeout(30):
            while len(await draws()) < 5:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await bot.kill()
        await bot.start()
        await answer_in_chat()
        line.is_deaf = False
        await table_catches_up()

        await table.play("d")
        assert await draws() == [seat, 1 - seat] * 3 + [seat]
        await discord.until(lambda: f"{in_chat.name} to play" in board.text)
        assert not table.errors and "Traceback" not in bot.log
