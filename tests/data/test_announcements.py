"""Two stores on one PostgreSQL database, as two processes have."""

import asyncio
from contextlib import suppress

import pytest

from data.store import open_store
from solitaire.rules.variants import VARIANTS
from solitaire.service import topics
from solitaire.service.context import Service
from solitaire.service.games.model import Change
from solitaire.service.ports import Changed
from solitaire.service.solo.start import start_solo
from tests.support.postgres import execute
from tests.support.service import ANN, BEN, draw, match, request

GUILD = 1


@pytest.fixture
async def pair(shared_url, workers):
    """A store that follows, and a service that changes things through another."""
    async with open_store(shared_url) as here, open_store(shared_url) as there:
        yield here, Service(there, workers)


async def woken(*events):
    for event in events:
        await asyncio.wait_for(event.wait(), 30)
    for event in events:
        event.clear()


async def followers(store, *followed):
    """Each is woken at the start for what it may have missed: by the poll, or when LISTEN works."""
    events = [Changed() for _ in followed]
    for event, topic in zip(events, followed, strict=True):
        store.follow(event, [topic])
    await woken(*events)
    return events


async def test_a_commit_wakes_its_topics_followers_and_no_others(
    pair, shared_url, postgres_url, monkeypatch
):
    if shared_url == postgres_url:  # or a poll could come before LISTEN, which wakes all once more
        monkeypatch.setattr("data.postgres.announcements._POLL_SECONDS", 3600)
    here, there = pair
    game = await match(there)
    followed = topics.game(game.id), topics.player(ANN.id), topics.player(BEN.id)
    moved, anns, bens, servers, others = await followers(
        here, *followed, topics.server(GUILD), topics.server(GUILD + 1)
    )
    with suppress(KeyError):
        async with there.store.write() as tables:
            await tables.players.set_preferences(BEN.id, BEN.preferences)
            await tables.games.save(Change(await tables.games.get(game.id), 0))
            raise KeyError
    await start_solo(there, request(ANN), VARIANTS["klondike"], 1, private=True)
    await woken(anns)
    assert not moved.is_set()
    await draw(there, game)
    await woken(moved)  # news comes in order, so all that was before it is here
    assert not any(one.is_set() for one in (anns, bens, servers))
    await match(there)
    await woken(anns, bens, servers)
    assert not others.is_set()


async def test_a_commit_is_not_missed_while_the_listener_is_cut_off(pair, postgres_url):
    here, there = pair
    game = await match(there)
    events = await followers(here, topics.game(game.id), topics.server(GUILD))
    listener = "datname = current_database() AND query LIKE 'LISTEN%'"
    await execute(
        postgres_url,
        f"SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE {listener}",
    )
    await draw(there, game)
    await match(there)
    await woken(*events)
