"""The life of the bot's process: open the store, log in, serve, and finish what is under way."""

import asyncio
import gc
import logging
import sys
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime

import discord

from bot.chat.api import errors
from bot.chat.install import invite_link
from bot.chat.pages.board import warm
from bot.host.bot import Bot
from bot.host.errors import TOKEN_REJECTED, CommandError, SettingsError
from bot.host.health import health_app
from bot.host.memory import give_back_freed_memory
from bot.host.network import why_not_listening, why_unreachable
from bot.host.scheduler import Job
from bot.host.settings import Settings
from bot.host.signals import until_stopped
from bot.host.table import doubts, entrance_of, policy_links, serve_table
from bot.host.table_check import TableWatch
from bot.host.workers import Workers
from bot.web import open_files
from bot.web.listening import listening
from data.automatic_backups import back_up_daily
from data.store import open_store
from data.url import address_of, describe, file_of
from solitaire.service.context import Service

log = logging.getLogger(__name__)

_FINISH_SECONDS = 14  # leaves time to let go of a frozen database, and to be gone within 20
_AUTHENTICATION_FAILED = 4004


def new_event_loop() -> asyncio.AbstractEventLoop:
    """uvloop saves about a quarter of a move's time in this process. Windows has none."""
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop()  # psycopg can't use the default one
    import uvloop

    return uvloop.new_event_loop()


async def run_bot(settings: Settings, token: str) -> None:
    give_back_freed_memory()
    open_files.raise_limit()
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(
            open_store(settings.database_url, exclusive=True, shards=settings.shards)
        )
        workers = stack.enter_context(Workers(settings.solver_workers, warm))
        workers.start()
        service = Service(store, workers, admits_guests=settings.table_guests)
        shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        bot = Bot(service, settings.shard_count, shard_ids, entrance_of(settings))
        bot.client.policy_links = policy_links(settings)
        bot.scheduler.jobs += _chores(settings)
        await stack.enter_async_context(bot.client)
        if port := settings.health_port:
            health = listening(health_app(bot, workers), settings.health_host, port)
            try:
                await stack.enter_async_context(health)
            except OSError as error:
                why = why_not_listening("HEALTH", settings.health_host, port, error)
                raise CommandError(why) from None
        stack.push_async_callback(_finish, bot, await _open_table(service, settings))
        connection = await until_stopped(_connect(bot, token, settings))
        if connection.done():
            connection.result()


def _chores(settings: Settings) -> list[Job]:
    """The jobs that look after the installation, rather than its games."""
    jobs = []
    if store := file_of(address_of(settings.database_url)):

        async def back_up() -> None:
            await back_up_daily(store, datetime.now(UTC).date(), settings.backup_days)

        jobs.append(Job("backups", 3600, back_up, is_chore=True))
    if settings.table_url:
        jobs.append(Job("table address", 30, TableWatch(settings).run, is_chore=True))
    return jobs


async def _open_table(service: Service, settings: Settings) -> AsyncExitStack:
    """Gives what closes it."""
    table = AsyncExitStack()
    for doubt in doubts(settings):
        log.warning("%s", doubt)
    if settings.table_url:
        try:
            port = await table.enter_async_context(serve_table(service, settings))
        except OSError as error:
            why = why_not_listening("TABLE", settings.table_host, settings.table_port, error)
            raise CommandError(why) from None
        log.info(
            "The table for %s is on %s, port %d", settings.table_url, settings.table_host, port
        )
    return table


async def _connect(bot: Bot, token: str, settings: Settings) -> None:
    try:
        await bot.client.login(token)
        log.info("Games are stored in %s", describe(address_of(settings.database_url)))
        log.info("Invite the bot: %s", invite_link(bot.client.application_id or 0))
        await _spare_logins(bot)
        await bot.service.workers.quick.run(warm)  # or the first player would wait for it
        bot.scheduler.start()
        # What was loaded so far stays for good, and would make each full collection a stall.
        gc.freeze()
        # An interaction is a cycle. One that is under way during a young collection stays until
        # a full one, which stalls the loop. Under 500 players, these come every 0.5 s and 50 s.
        gc.set_threshold(5000, 2, 25)
        await bot.client.connect()
    except discord.LoginFailure:
        raise SettingsError(TOKEN_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise SettingsError(TOKEN_REJECTED) from None
        raise CommandError(f"Discord closed the connection with code {error.code}") from None
    except (*errors.DISCORD_ERRORS, discord.GatewayNotFound) as error:
        raise CommandError(why_unreachable(error)) from None


async def _spare_logins(bot: Bot) -> None:
    """Discord resets the token of a bot that uses up its logins, as one in a crash loop would.

    Once half are gone, the rest are spread over the time until the count starts again.
    """
    limit = await bot.client.fetch_session_start_limits()
    if limit.remaining < limit.total / 2:
        share = (bot.client.shard_count or 1) / max(limit.remaining, 1)
        seconds = limit.reset_after / 1000 * min(1, 2 * share)
        log.warning("Only %d logins are left today: waiting %d s", limit.remaining, seconds)
        await asyncio.sleep(seconds)


async def _finish(bot: Bot, table: AsyncExitStack) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_FINISH_SECONDS):
            await asyncio.gather(table.aclose(), bot.finish())
    if bot.client.is_ready():
        log.info("Stopped")
