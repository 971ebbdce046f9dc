"""A socket that is on the start page, and taps what it shows."""

import json

from tests.support.web import Socket


class StartPage(Socket):
    @classmethod
    async def open(cls, http, url, session):
        page = await cls.connect(http, url, session)
        await page.ws.send_json({"type": "lobby"})
        await page.until("lobby")
        return page

    def last(self, kind):
        """Of the messages that were read."""
        messages = map(json.loads, reversed(self.raw))
        return next((one for one in messages if one["type"] == kind), None)

    @property
    def shelves(self):
        return {one["name"]: one["entries"] for one in self.last("lobby")["sections"]}

    async def shows(self, label, wanted=True):
        """Waits until there is such a tile, or until there is none."""
        while True:
            shelves = (tiles for name, tiles in self.shelves.items() if name != "races")
            tile = next((one for tiles in shelves for one in tiles if one["label"] == label), None)
            if bool(tile) == wanted:
                return tile
            assert isinstance(await self.until("lobby"), dict), "the socket has closed"

    async def tap(self, label, inner=None):
        tile = await self.shows(label)
        if inner:
            (tile,) = (one for one in tile["actions"] + tile["behind"] if one["label"] == inner)
        done = await self.ask(**tile["send"])
        assert done["outcome"] == "ok", done

    async def is_called(self, text):
        while text not in [one["text"] for one in (self.last("calls") or self.welcome)["calls"]]:
            assert isinstance(await self.until("calls"), dict), "the socket has closed"
