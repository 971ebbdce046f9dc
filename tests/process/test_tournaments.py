"""A tournament of each format, whose bot is killed at every stage and stays down for an hour."""

import time
from contextlib import AsyncExitStack

import pytest

from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.games.commands import Resign
from solitaire.service.games.execute import execute, take_up
from solitaire.service.instants import HOUR
from solitaire.service.players.model import Player, Request
from solitaire.service.tournaments import course, entering, keeping, organising
from solitaire.service.tournaments.model import Terms
from tests.loopback.process import BotProcess
from tests.support.racing import skip_countdown
from tests.support.tournaments import boss, lower_ids_win, points_of
from tests.support.waiting import eventually


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
@pytest.mark.parametrize("format", ["cup", "swiss"])
async def test_nothing_happens_twice(discord, format, database, url, tmp_path, workers):
    channel = discord.channel()
    players = [Player(discord.user(name).id, name) for name in ("Ann", "Ben", "Cat")]
    async with AsyncExitStack() as stack:
        store, ahead, bot = await stack.enter_async_context(open_store(url)), 0, None
        service = Service(store, workers, lambda: time.time() + ahead)

        async def kill():
            await bot.kill()
            assert "Traceback" not in bot.log, bot.log
            await bot.close()

        async def come_back(after=HOUR):
            nonlocal ahead, bot
            ahead += after
            clock = {"target": "tests.loopback.at_time:main", "args": (str(service.clock()), "run")}
            bot = BotProcess(discord, tmp_path, {"DATABASE_URL": url}, **clock)
            await stack.enter_async_context(bot)

        async def until(condition, *, rival=False):
            async def look():
                if rival and database == "postgres":  # a second process, at the same work
                    await course.wake(service, tournament.id)
                found = await keeping.get(service, tournament.id)
                return condition(found) and found

            return await eventually(look, 60)

        async def outage():
            """What was left of the stage before it is left after it."""
            before, left_at = await keeping.get(service, tournament.id), service.now()
            await kill()
            await come_back()
            after = await until(lambda one: one.particulars.counted_from > left_at + HOUR / 2)
            assert (after.status, len(after.rounds)) == (before.status, len(before.rounds))
            assert after.particulars.deadline >= before.particulars.deadline + HOUR - 30

        await come_back(0)
        asked = Request(1 << 60, players[0], channel.guild.id, channel.id)
        tournament = await entering.call(service, asked, Terms(format, 2, "simultaneous"))
        for player in players[1:]:
            await entering.join(service, player, tournament.id)
        await discord.until(lambda: channel.history)
        await outage()
        for number in (1, 2):
            await organising.start(service, boss(tournament), tournament.id)
            if number == 1:  # before or while it pairs
                await kill()
                await come_back()
            tournament = await until(lambda one: one.status == "playing", rival=number == 2)
            if number == 1:  # before or while it calls them
                await outage()
            await discord.until(
                lambda n=number: any(f"Round {n}" in m.text for m in channel.history[1:])
            )
            if number == 2:  # with results that it has yet to read
                await kill()
            if format == "swiss":
                await lower_ids_win(service, tournament)
            else:
                await skip_countdown(service, tournament.under_way[0].id)
                await take_up(service, players[0], tournament.game_of(players[0].id))
                for player in players[1:]:
                    await execute(service, player, tournament.game_of(player.id), Resign())
            if number == 1:
                await until(lambda one: one.status == "break", rival=True)
                await outage()
        await come_back()
        tournament = await until(lambda one: one.status == "over")
        await kill()  # before or while it draws the podium
        await come_back()
        await discord.until(
            lambda: any("podium.png" in str(m.attachments) for m in channel.history)
        )
        await bot.terminate()

    # The card, the call to each round, and the podium in the card's place.
    assert len(channel.history) == 4 and len(tournament.rounds) == 2
    assert sum(points_of(tournament).values()) == (4 if format == "swiss" else 30)
    assert "Traceback" not in bot.log


@pytest.fixture
def url(request, database):
    return request.getfixturevalue(f"{database}_url")
