"""The real bot, its table and a simulated channel: two players, no token, a scratch database."""

import asyncio
import logging
import re
import socket
import sys
import tempfile
import time
import webbrowser
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import discord
import simcord

from bot.chat.pages.table import Entrance
from bot.cli.demo import activity
from bot.cli.demo.front import Front
from bot.cli.demo.scene import set_scene
from bot.host.bot import Bot
from bot.host.signals import until_stopped
from bot.host.workers import Workers
from bot.web.app import Site, make_app, serve
from data.store import open_store
from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.dailies.deals import make_ahead
from solitaire.service.players.model import Player

_PLAYERS = ("Alice", "Bob")
_WELCOME = (
    "The boards above follow the games at the table, and `/table` leads back there. "
    "Try `/play`, or `/challenge opponent:Bob` and switch **Viewing as** to play both sides. "
    "Type `/` to see every command."
)
_CLOCK_DRIFT = 5  # seconds that the page's clock may lag


async def run_demo(port: int | None, *, open_browser: bool) -> None:
    """Serves until it is stopped, or the page closes it."""
    logging.getLogger("asyncio").addFilter(is_worth_logging)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="solitaire-demo-")))
        url = f"sqlite:///{folder / 'demo.sqlite3'}"
        store = await stack.enter_async_context(open_store(url, exclusive=True))
        workers = stack.enter_context(Workers())
        workers.start()
        table_port = _free_port()
        table_url = f"http://127.0.0.1:{table_port}/"
        bot = Bot(Service(store, workers), shard_count=1, entrance=Entrance(table_url))
        env = await stack.enter_async_context(
            simcord.run(bot.client, settle_timeout=60, check_errors=False)
        )
        await _catch_up(env)
        if bot.client.user:
            await bot.client.user.edit(username="Solitaire")
        guild = env.create_guild("Card table")
        channel = guild.create_text_channel("solitaire")
        hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
        players = [guild.add_member(env.create_user(name), roles=[hosts]) for name in _PLAYERS]
        await env.settle()
        alice, bob = (Player(one.id, one.name) for one in players)
        post_boards = partial(_post_boards, bot, env)
        scene = await set_scene(bot.service, table_url, channel, alice, bob, post_boards)
        await bot.client.get_partial_messageable(channel.id).send(_WELCOME)
        await bot.client.greeting.say_hello(Address(guild.id, channel.id))
        preview = await stack.enter_async_context(
            env.preview(channel, viewers=players, layout="channel")
        )
        front = Front(preview, bot.client)
        address = await stack.enter_async_context(front.serving(port))
        meta = scene.meta(address) | activity.META | {"address": table_url}
        table = make_app(bot.service, Site(table_url, meta, (table_url.removesuffix("/"),)))
        activity.StandIn([alice, bob], guild.id, channel.id).add_to(table, bot.service)
        await stack.enter_async_context(serve(table, "127.0.0.1", table_port))
        print(f"The demo is at {address}")
        print(f"Its table is at {scene.solo}", flush=True)
        print("Nothing here reaches Discord, and no game is kept. Ctrl+C ends it.", file=sys.stderr)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, scene.solo)
        for job in (_run_jobs(bot, env, preview, front.turn), make_ahead(bot.service, days=0)):
            stack.callback(asyncio.create_task(job).cancel)
        (await until_stopped(preview.wait_closed())).cancel()


def _free_port() -> int:
    """The bot has to know the table's address before the table can know the channel's."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_worth_logging(record: logging.LogRecord) -> bool:
    """simcord kills the decoder of a picture that is no longer wanted. If it has just ended, the
    kill collects its exit status, and asyncio warns that it missed a status that nobody needs.
    """
    return not re.match("Unknown child process|child process .* already read", str(record.msg))


async def _post_boards(bot: Bot, env: simcord.Env) -> None:
    while await bot.scheduler.run_frequent():
        await env.settle()


async def _catch_up(env: simcord.Env) -> None:
    """The simulator's clock stands still, and the page reads deadlines against it."""
    behind = time.time() - env.now().timestamp()
    if behind > _CLOCK_DRIFT:
        await env.advance_time(behind)


async def _run_jobs(
    bot: Bot, env: simcord.Env, preview: simcord.Preview, turn: asyncio.Lock
) -> None:
    """The simulator neither runs timers by itself nor shows what they did."""
    shown = 0
    while True:
        await asyncio.sleep(1)
        preview.capture_time = datetime.now(UTC)  # what "in 2 minutes" is counted from
        had_work = await bot.scheduler.run_frequent()
        async with turn:
            with suppress(simcord.SetupError):  # the page has just ended the demo
                await _catch_up(env)
                # The page refuses a tap that crosses with a refresh, and computers race unseen.
                if had_work and len(env.http_requests) > shown:
                    shown = len(env.http_requests)
                    await preview.refresh()
