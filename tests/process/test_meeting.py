"""Start pages on two processes, which share a PostgreSQL database."""

import asyncio
import re
from contextlib import AsyncExitStack

from aiohttp.test_utils import unused_port

from data.store import open_store
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.start_page import StartPage
from tests.support.web import client_for


class Door:
    """One process's table, and someone who comes in by it."""

    async def open(self, stack, discord, folder, database, shard):
        self.discord, port = discord, unused_port()
        self.url = f"http://127.0.0.1:{port}/"
        settings = {"DATABASE_URL": database, "TABLE_URL": self.url, "TABLE_PORT": port}
        settings |= {"SHARD_COUNT": 2, "SHARD_IDS": shard}
        self.bot = await stack.enter_async_context(BotProcess(discord, folder, settings))
        self.http = await stack.enter_async_context(client_for(self.url))
        return self

    async def sign_in(self, user, channel):
        offer = (await self.discord.slash(user, channel, "table").finished()).reply
        (link,) = re.findall(r"#link=([\w-]+)", str(offer.components))
        async with self.http.post(f"{self.url}sign-in", json={"link": link}) as answer:
            self.session = (await answer.json())["session"]
        return await self.page()

    def page(self):
        return StartPage.open(self.http, self.url, self.session)


async def test_crossed_challenges_make_one_match_and_kill_9_doubles_nothing(shared_url, tmp_path):
    async with AsyncExitStack() as stack:
        discord = await stack.enter_async_context(LoopbackDiscord(shards=2))
        channel, users = discord.channel(), [discord.user("Ann"), discord.user("Ben")]
        doors = [await Door().open(stack, discord, tmp_path, shared_url, n) for n in range(2)]
        store = await stack.enter_async_context(open_store(shared_url))
        pages = [await door.sign_in(user, channel) for door, user in zip(doors, users, strict=True)]
        for page in pages:
            await page.tap("Show me here")
        wishes = [(await pages[0].shows("Ben"))["send"], (await pages[1].shows("Ann"))["send"]]

        async def both_ask(request_id, wishes):
            asked = (
                page.ask(id=request_id, **one) for page, one in zip(pages, wishes, strict=True)
            )
            assert [done["outcome"] for done in await asyncio.gather(*asked)] == ["ok", "ok"]
            async with store.read() as tables:
                return [await tables.games.ids_of_player(user.id) for user in users]

        anns, bens = await both_ask("first", wishes)
        assert anns == bens and len(anns) == 1
        for page, rival in zip(pages, ("Ben", "Ann"), strict=True):
            await page.is_called(f"Your match with {rival} has begun.")

        # The answers might have been lost, so the pages send the same again.
        await asyncio.gather(*(door.bot.kill() for door in doors))
        await asyncio.gather(*(door.bot.start() for door in doors))
        pages = [await door.page() for door in doors]
        assert await both_ask("first", wishes) == [anns, bens]
        anns, bens = await both_ask("second", [{"type": "start", "kind": "challenge"}] * 2)
        assert anns == bens and len(anns) == 2

        def shown():
            return [one.text for one in channel.messages if "to play" in one.text]

        await discord.until(lambda: len(shown()) >= 2)
        for door in doors:
            await door.bot.terminate()
            assert "Traceback" not in door.bot.log, door.bot.log
        assert len(shown()) == 2
