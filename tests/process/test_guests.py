"""A guest's match on two processes, of which one is killed."""

import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.games.change import save
from solitaire.service.games.model import Change
from solitaire.service.games.queries import list_games
from solitaire.service.players.model import SignIn
from solitaire.service.players.sign_ins import begin_session
from tests.loopback.launch import READY_LINE
from tests.loopback.process import BotProcess
from tests.loopback.table import table_settings
from tests.support.guests import KEY, invite, knock
from tests.support.service import ANN
from tests.support.web import Socket, client_for


@pytest.mark.slow
async def test_a_link_seats_one_guest_whose_match_outlives_a_process(
    discord, postgres_url, tmp_path
):
    discord.shards = 2
    async with AsyncExitStack() as stack:
        service = Service(await stack.enter_async_context(open_store(postgres_url)), None)
        bots, sites = [], []
        for shard in (0, 1):
            env = {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2, "SHARD_IDS": shard}
            env |= table_settings()
            bots.append(await BotProcess(discord, tmp_path, env).start(wait=False))
            stack.push_async_callback(bots[-1].close)
            http = await stack.enter_async_context(client_for(env["TABLE_URL"]))
            sites.append(SimpleNamespace(http=http, url=env["TABLE_URL"]))
        await asyncio.gather(*(bot.logged(READY_LINE) for bot in bots))
        (doomed, survivor), own = sites, await begin_session(service, SignIn(ANN, 1))

        anns = [await Socket.connect(site.http, site.url, own) for site in sites]
        first, repeated = [(await invite(ann, "once"))["token"] for ann in anns]
        assert first == repeated
        keys = [f"{KEY} {number}" for number in range(8)]
        answers = await asyncio.gather(
            *(knock(sites[n % 2], first, name="Gil", key=key) for n, key in enumerate(keys))
        )
        statuses = [status for status, _ in answers]
        assert sorted(statuses) == [200] + [410] * 7
        key, session = keys[statuses.index(200)], answers[statuses.index(200)][1]["session"]
        ((call,), _) = [(await ann.until("calls"))["calls"] for ann in anns]

        gil = await Socket.connect(doomed.http, doomed.url, session)
        for one in (gil, anns[0]):
            await one.ask(type="open", game=call["game"])
        mover = gil if gil.view["turn"] == gil.view["seat"] else anns[0]
        move = {"type": "command", "id": "move", "game": call["game"], "name": "draw"}
        move |= {"version": mover.view["version"]}
        assert (await mover.ask(**move))["outcome"] == "ok"
        await bots[0].kill()

        assert await knock(survivor, first, name="Gil", key=key) == (200, {"session": session})
        back = await Socket.connect(survivor.http, survivor.url, session)
        await back.ask(type="open", game=back.welcome["game"])
        assert (await (back if mover is gil else anns[1]).ask(**move))["outcome"] == "ok"
        ((game, _),) = await list_games(service, ANN.id, "running")
        assert game.version == back.view["version"] == mover.view["version"]

        async with service.store.write() as tables:  # shard 0 is down, and its clock runs out
            stored = await tables.games.get(game.id)
            stored.kind.timer.deadline = service.now()
            await save(tables, Change(stored, service.now()))
        while back.view["version"] == game.version:
            await back.until("view")
        assert not any("Traceback" in bot.log for bot in bots)
