"""The bot as a real process, against the loopback Discord."""

import time

import pytest

from data.store import open_store
from solitaire.service.dailies.calendar import day_of
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.dailies import stock_dailies
from tests.support.waiting import eventually


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord
    assert discord.violations == []


@pytest.fixture
async def store(sqlite_url):
    """The bot's database, seen from outside. It has the dailies, which are slow to make."""
    async with open_store(sqlite_url) as store:
        await stock_dailies(store, 4, day_of(int(time.time())))
        yield store


@pytest.fixture
async def bot(discord, store, tmp_path):
    """With its clocks running: a match that began before that is given time, and drawn again."""

    async def has_beaten():
        async with store.read() as tables:
            return (1, 0) in await tables.installation.heartbeats()

    async with BotProcess(discord, tmp_path) as bot:
        await eventually(has_beaten)
        yield bot
    assert "Traceback" not in bot.log and discord.token not in bot.log
