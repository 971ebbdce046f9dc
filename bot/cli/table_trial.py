"""`check --table`."""

from contextlib import AsyncExitStack

from yarl import URL

from bot.cli.trial import report
from bot.host.settings import Settings
from bot.host.table import serve_table
from bot.host.table_check import new_session, visit_table
from bot.host.workers import Workers
from data.store import open_store
from solitaire.service.context import Service


async def try_table(settings: Settings) -> bool:
    """Whether it works. If the bot is not running, this serves the table meanwhile."""
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(settings.database_url))
        service = Service(store, stack.enter_context(Workers()))
        try:
            await stack.enter_async_context(serve_table(service, settings))
            report("note", "The bot is not running here, so this check serves the table itself.")
        except OSError:
            pass  # the port is taken, and the visit tells by whom
        http, works = await stack.enter_async_context(new_session()), True
        async for step, cure in visit_table(settings, http):
            report(*(("FAILED", f"{step}: {cure}") if cure else ("ok", step)))
            works = works and not cure
    if works and (URL(settings.table_url or "").host or "").endswith(".ts.net"):
        report("note", "From here, Tailscale skips the Funnel. Open it once on a phone without it.")
    return works
