"""`run` and `demo`."""

import asyncio
import sys
from importlib.util import find_spec

from bot.cli.errors import BAD_SETTINGS, TOKEN_REJECTED, CommandError
from bot.cli.hosting import NO_TOKEN, settings, with_database
from bot.host.app import StartError, TokenRejectedError, new_event_loop, run_bot
from bot.host.logs import configure_logging
from bot.host.settings import Settings

_TOKEN_STEPS = """\
No DISCORD_TOKEN is set, so this is the demo. To put the bot on Discord:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Run this with `init`. It asks for the token, and prints the link that invites the bot.
"""


def run_or_demo() -> None:
    if settings().discord_token:
        run()
    else:
        print(_TOKEN_STEPS, flush=True)
        demo(None, no_browser=False)


def run() -> None:
    found = settings()
    if found.discord_token is None:
        raise CommandError(NO_TOKEN, BAD_SETTINGS)
    configure_logging(found)
    try:
        with_database(run_bot(found, found.discord_token.get_secret_value()), new_event_loop)
    except TokenRejectedError:
        raise CommandError(TOKEN_REJECTED, BAD_SETTINGS) from None
    except StartError as error:
        raise CommandError(str(error)) from None


def demo(port: int | None, no_browser: bool) -> None:
    if find_spec("simcord") is None:
        raise CommandError('The demo needs the extra "demo": pip install ".[demo]"')
    from bot.cli.demo.table import run_demo

    # The host's own settings play no part in it.
    configure_logging(Settings(log_level="WARNING"))
    try:
        asyncio.run(run_demo(port, open_browser=not no_browser and sys.stdout.isatty()))
    except OSError as error:
        raise CommandError(f"The demo can't start: {error}") from None
