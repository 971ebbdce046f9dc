"""Games to sit down to at the live table's page."""

import tempfile
import time
from contextlib import asynccontextmanager

from bot.host.workers import Workers
from data.store import open_store
from solitaire.rules.deals import numbered_deal
from solitaire.rules.play import play_all
from solitaire.rules.shortcuts import finish
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.context import Service
from solitaire.service.games import views
from solitaire.service.players.preferences import set_preferences
from solitaire.service.solo.start import start_solo
from solitaire.solver.search.solving import solve
from tests.support.arranging import arrange
from tests.support.demo import PHONE, chromium
from tests.support.service import ANN, BEN, match, request
from tests.support.table_page import TablePage
from tests.support.tables import table
from tests.support.web import serving

WINNABLE = 6  # a Klondike deal


class Room:
    """A served table and a browser."""

    def __init__(self, site, browser):
        self.site, self.service, self.browser, self.tables = site, site.service, browser, []

    async def solo(self, key="klondike", board=None, *, number=WINNABLE, autoplay=False):
        """Ann's, as dealt or as `board` draws it. Returns the game's id."""
        await set_preferences(self.service, ANN.id, autoplay=autoplay)
        variant = SOLO_VARIANTS[key]
        view = await start_solo(self.service, request(ANN), variant, number, private=False)
        if board:
            await arrange(self.service, view.id, table(key, board))
        return view.id

    async def match(self, *boards, first=ANN, second=BEN, **terms):
        """With `boards`, it is the first player's turn."""
        view = await match(self.service, first, second, **terms)
        if boards:
            await arrange(self.service, view.id, table("match", *boards))
        return view.id

    async def blank(self, size=PHONE, **options):
        self.tables.append(await TablePage.blank(self.browser, size, **options))
        return self.tables[-1]

    async def sit(self, game_id=None, player=ANN, size=PHONE, **options):
        page = await self.blank(size, **options)
        await page.visit(await self.site.link(player, game_id))
        return page

    async def beside(self, table, game_id, **options):
        """Ann's game in another tab of the same browser."""
        page = await table.page.context.new_page()
        self.tables.append(TablePage(page, await page.context.new_cdp_session(page), **options))
        await self.tables[-1].visit(await self.site.link(ANN, game_id))
        return self.tables[-1]

    async def view(self, game_id, player=ANN):
        return await views.view(self.service, player.id, game_id)

    async def position(self, game_id):
        return (await self.service.game(game_id)).position


@asynccontextmanager
async def own_room():
    """For scripts, which have no fixtures."""
    with Workers() as workers, tempfile.TemporaryDirectory() as folder:
        async with open_store(f"sqlite:///{folder}/table.db", exclusive=True) as store:
            service = Service(store, workers, lambda: int(time.time()))
            async with serving(service) as site, chromium() as browser:
                yield Room(site, browser)


def winning_line():
    """Of the deal `WINNABLE`, with no safe card going home, up to where it finishes by itself."""
    position = numbered_deal(SOLO_VARIANTS["klondike"], WINNABLE).start()
    for move in solve(position, nodes=20_000).moves:
        if finish(position):
            return
        yield str(move)
        position = play_all(position, [move])
