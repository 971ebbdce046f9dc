"""Two bot processes on one PostgreSQL database."""

import asyncio
from contextlib import AsyncExitStack

from data.store import open_store
from tests.loopback.launch import READY_LINE
from tests.loopback.process import BotProcess
from tests.support.playing import Drawer, hurry, start_match, version_of


def cards(channel):
    return [one for one in channel.history if "It can be won" in one.text]


def pings(channel):
    return [one for one in channel.history if "it's your turn" in one.text]


async def test_each_thing_happens_once_and_one_process_outlives_the_other(
    discord, postgres_url, tmp_path
):
    discord.shards = 2
    channels = [discord.channel(discord.guild(shard=shard)) for shard in (0, 1)]
    async with AsyncExitStack() as stack:
        bots = []
        for shard in (0, 1):
            env = {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2, "SHARD_IDS": shard}
            bots.append(await BotProcess(discord, tmp_path, env).start(wait=False))
            stack.push_async_callback(bots[-1].close)
        await asyncio.gather(*(bot.logged(READY_LINE) for bot in bots))
        store = await stack.enter_async_context(open_store(postgres_url))

        admin, matches = discord.user(manage_guild=True), []
        for channel in channels:
            await discord.slash(admin, channel, "setup", games="milligan-harp").finished()
            matches.append((await start_match(discord, channel))[0])
            await hurry(store, matches[-1], ping_only=True)
        await discord.until(lambda: all(cards(one) and pings(one) for one in channels), 120)
        assert (
            cards(channels[0])[0].attachments[0].data == cards(channels[1])[0].attachments[0].data
        )

        doomed, survivor = [await Drawer(discord, channel).start() for channel in channels]
        await doomed.draw().finished()
        await bots[0].kill()
        versions = [version_of(board) for board in matches]
        await hurry(store, matches[1])
        await discord.until(lambda: version_of(matches[1]) > versions[1])
        await survivor.draw().finished()

        await bots[0].start()
        await doomed.draw().finished()
        assert (await doomed.stored(store), await survivor.stored(store)) == (2, 1)
        await hurry(store, matches[0])
        await discord.until(lambda: version_of(matches[0]) > versions[0])
        for bot in bots:
            await bot.terminate()  # which finishes whatever it has begun

        assert [version_of(board) for board in matches] == [one + 1 for one in versions]
        assert [(len(cards(one)), len(pings(one))) for one in channels] == [(1, 1), (1, 1)]
        assert discord.counts["sync_commands", 200] == 1
        assert not any("Traceback" in bot.log for bot in bots)
