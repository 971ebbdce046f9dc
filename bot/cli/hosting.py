"""`check`, `backup` and `restore`, and what any command with a database needs."""

import asyncio
import errno
from collections.abc import Callable, Coroutine
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from bot.chat.install import account_link, invite_link
from bot.cli.table_trial import try_table
from bot.cli.trial import try_channel
from bot.host.errors import CommandError, SettingsError
from bot.host.network import why_not_listening
from bot.host.settings import Settings, load_settings
from bot.host.table import doubts, entrance_of, policy_links, try_port
from bot.host.workers import Workers
from data import backups
from data.checking import check_database
from data.store import open_store
from data.url import DatabaseError, address_of, describe
from solitaire.rules.deals import Deal
from solitaire.service.context import Service
from solitaire.service.dailies.deals import daily_deal
from solitaire.service.errors import StoreUnavailableError, WorkerFailedError
from solitaire.solver.advice.dealer import DAILY_VARIANTS

T = TypeVar("T")

NOT_A_TOKEN = (
    "DISCORD_TOKEN does not look like a bot's token. Copy it from the Bot page of the "
    "Developer Portal: it is not the client secret or the public key"
)


def with_database(
    work: Coroutine[Any, Any, T],
    new_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.SelectorEventLoop,
) -> T:
    """The default loop is not Windows's own, which psycopg can't use."""
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            return runner.run(work)
    except (DatabaseError, WorkerFailedError) as error:
        raise CommandError(str(error)) from None
    except StoreUnavailableError as error:
        raise CommandError(f"Can't use the database: {error}") from None


def check(channel: int | None, table: bool) -> None:
    found = load_settings()
    if table and found.table_url is None:
        raise SettingsError("TABLE_URL is not set, so there is no table. Run init")
    has_games = with_database(check_database(found.database_url))
    print(f"The database is in order: {describe(address_of(found.database_url))}")
    if not has_games:
        print("It holds no games yet.")
    _check_table(found)
    _check_policies(found)
    token = found.required_token()
    if found.application_id is None:
        raise SettingsError(NOT_A_TOKEN)
    print("The settings are in order. Only Discord can tell whether the token is still valid.")
    print(f"Invite the bot: {invite_link(found.application_id)}")
    print(f"Add it to an account: {account_link(found.application_id)}")
    print("That link needs User Install, on the Installation page of the Developer Portal.")
    if table and not with_database(try_table(found)):
        raise CommandError("The table fails. Each line has its cure")
    if channel is not None:
        asyncio.run(try_channel(token, channel))


def _check_table(found: Settings) -> None:
    if entrance := entrance_of(found):
        print(
            f"The table: {entrance.url} must lead to {found.table_host}, port {found.table_port}."
        )
        if entrance.has_activity:
            target = entrance.url.partition("://")[2].removesuffix("/")
            print(f"The Activity: in the Developer Portal, map / to {target}")
        try:
            try_port(found)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                why = why_not_listening("TABLE", found.table_host, found.table_port, error)
                raise SettingsError(why) from None
            print(f"TABLE_PORT {found.table_port} is taken. Unless by this bot, choose another.")
    for doubt in doubts(found):
        print(doubt)


def _check_policies(found: Settings) -> None:
    links = policy_links(found)
    for name, link in links.items():
        print(f"For the Developer Portal, the {name} page: {link}")
    if "privacy" not in links:
        print("Discord asks for a privacy policy. docs/hosting/terms.md shows how to have one.")
    elif not (found.privacy_url or found.run_by):
        print("The privacy page names no host. Put your name and contact in RUN_BY.")


def backup(file: Path, overwrite: bool) -> None:
    games = with_database(backups.back_up(load_settings().database_url, file, overwrite=overwrite))
    print(f"Saved the whole store to {file}. Games: {games:,}.")


def restore(file: Path, overwrite: bool) -> None:
    url = load_settings().database_url
    games, set_aside = with_database(backups.restore(url, file, overwrite=overwrite))
    print(f"Restored {file} to {describe(address_of(url))}. Games: {games:,}.")
    if set_aside:
        print(f"What was there is now {set_aside}")


def stored_daily(key: str, day: date) -> Deal:
    if key not in DAILY_VARIANTS:
        raise CommandError(f"There is a daily for {', '.join(DAILY_VARIANTS)}, but not for {key}")

    async def fetch(url: str) -> Deal:
        async with open_store(url) as store:
            with Workers() as workers:
                return (await daily_deal(Service(store, workers), key, day)).deal

    return with_database(fetch(load_settings().database_url))
