"""`solitaire-bot`: the arguments, and one line on standard error for whatever goes wrong.

Each command imports what it needs only when it runs. Worker processes import this file too, and
must not pay for discord.py.
"""

import argparse
import io
import math
import os
import sys
from collections.abc import Sequence
from datetime import date
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from bot.host.errors import CommandError
from solitaire.rules.variants import VARIANTS
from solitaire.solver.players.opponent import Level

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # Windows pipes and bare locales have no suit symbols.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = vars(_parser().parse_args(argv))
    module, _, function = arguments.pop("handler").partition(".")
    try:
        getattr(import_module(f"bot.cli.{module}"), function)(**arguments)
        sys.stdout.flush()
    except CommandError as error:
        print(f"solitaire-bot: {error}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # As in `replay --json | head`. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="solitaire-bot",
        description="Double Solitaire for Discord. With no command: "
        "the bot if DISCORD_TOKEN is set, and otherwise the demo.",
    )
    parser.add_argument("--version", action="version", version=version("solitaire-bot"))
    parser.set_defaults(handler="serving.run_or_demo")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(handler: str, does: str) -> argparse.ArgumentParser:
        one = commands.add_parser(handler.partition(".")[2], help=does, description=does)
        one.set_defaults(handler=handler)
        return one

    command("init.init", "Ask for the token and the table's address, and write .env.")
    command("serving.run", "Run the bot, with settings from the environment or .env.")
    command("service.service", "Have systemd run the bot, now and after each reboot.")

    demo = command("serving.demo", "Try the table and the bot in a browser, with no token.")
    demo.add_argument("--port", type=_port, help="the channel's, on 127.0.0.1 (default: any)")
    demo.add_argument("--no-browser", action="store_true", help="only print the addresses")

    check = command(
        "hosting.check", "Check the settings and the database, and print the invite link."
    )
    check.add_argument(
        "--channel",
        type=_id,
        metavar="ID",
        help="also log in, and try each request in this channel",
    )
    check.add_argument("--table", action="store_true", help="also visit TABLE_URL as a player")

    deal = command("records.deal", "Print a game record with no moves.")
    deal.add_argument("game", choices=VARIANTS, metavar="GAME", help=", ".join(VARIANTS))
    which = deal.add_mutually_exclusive_group(required=True)
    which.add_argument("--number", metavar="N", help="a deal number")
    which.add_argument("--daily", type=_day, metavar="DATE", help="this installation's daily")

    replay = command("records.replay", "Replay a game record, and print or draw it.")
    replay.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    replay.add_argument("--json", dest="as_json", action="store_true", help="a line a position")
    replay.add_argument("--autoplay", action="store_true", help="send safe cards home")
    replay.add_argument("--png", type=Path, metavar="OUT", help="draw the last position")

    solve = command("records.solve", "Solve a solo game from its record's last position.")
    solve.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    solve.add_argument("--json", dest="as_json", action="store_true", help="verdict and moves")
    solve.add_argument("--seconds", type=_seconds, default=10, metavar="S", help="default: 10")

    advise = command("records.advise", "Give the computer's turn and win chance in a match.")
    advise.add_argument("file", metavar="FILE", help="the record, or - for one on each input line")
    advise.add_argument("--json", dest="as_json", action="store_true", help="moves and chance")
    advise.add_argument(
        "--level", type=str.lower, choices=get_args(Level), default="expert", help="default: expert"
    )

    for handler, does, what in (
        ("hosting.backup", "Copy the whole store to a file. The bot may be running.", "FILE"),
        ("hosting.restore", "Fill the database from a backup. Stop the bot first.", "the database"),
    ):
        copy = command(handler, does)
        copy.add_argument("file", type=Path, metavar="FILE")
        copy.add_argument("--overwrite", action="store_true", help=f"replace what is in {what}")
    return parser


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("write year-month-day, such as 2027-01-31") from None


def _id(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**63):
        raise argparse.ArgumentTypeError("give the number from Copy Channel ID")
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError("give a number of seconds above 0")
    return seconds
