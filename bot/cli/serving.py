"""`run` and `demo`."""

import asyncio
import sys
from importlib.util import find_spec

from bot.cli.hosting import with_database
from bot.host.app import new_event_loop, run_bot
from bot.host.errors import CommandError
from bot.host.logs import configure_logging
from bot.host.settings import Settings, load_settings

_TOKEN_STEPS = """\
No DISCORD_TOKEN is set, so this is the demo. To put the bot on Discord:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Run this with `init`. It asks for the token, and prints the link that invites the bot.
"""


def run_or_demo() -> None:
    if load_settings().discord_token:
        run()
    else:
        print(_TOKEN_STEPS, flush=True)
        demo(None, no_browser=False)


def run() -> None:
    settings = load_settings()
    token = settings.required_token()
    configure_logging(settings)
    with_database(run_bot(settings, token), new_event_loop)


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
