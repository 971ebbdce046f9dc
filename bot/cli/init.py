"""`init`: asks for what a first start needs, and writes `.env`."""

import os
import sys
from collections.abc import Callable
from getpass import getpass
from pathlib import Path
from typing import NamedTuple

from bot.cli.env_writing import write_settings
from bot.cli.hosting import NOT_A_TOKEN, check, with_database
from bot.cli.table_trial import try_table
from bot.host.envfile import named_file, read_settings
from bot.host.errors import CommandError, SettingsError
from bot.host.settings import load_settings, settings_of

_NO_TERMINAL = (
    "init asks questions, and there is no terminal. Set DISCORD_TOKEN instead, in the environment "
    "or in .env. For the table add TABLE_URL, the address that players open, and RUN_BY, your name "
    "and contact. Then run check"
)
_TOKEN_STEPS = """\
Open https://discord.com/developers/applications, and choose New Application.
On its Bot page, choose Reset Token, and copy the token."""


class _Way(NamedTuple):
    label: str
    how: str = ""  # to come by its address; with none, it needs no public one


_FUNNEL = _Way(
    "At home, by Tailscale Funnel: free, and with no domain",
    "Install Tailscale (https://tailscale.com/download) and sign in. In another terminal, run\n"
    "  sudo tailscale funnel --bg {port}\n"
    "It prints an address that ends in .ts.net.",
)
_COMPOSE = _Way(
    "On this server, by Docker Compose, with a name that points here",
    "Give the name, such as cards.example.org. Ports 80 and 443 must be open.",
)
_OWN = _Way(
    "By a proxy or tunnel of my own",
    "It must add HTTPS, and lead to port {port} of this machine.",
)
_LOCAL = _Way("On this machine only, to try it")
_NONE = _Way("No table: chat has every game")
_WAYS = (_FUNNEL, _COMPOSE, _OWN, _LOCAL, _NONE)


def init() -> None:
    if not sys.stdin.isatty():
        raise SettingsError(_NO_TERMINAL)
    file = named_file() or Path(".env")
    if file.exists() and not file.is_file():
        raise SettingsError(f"{file} is not a file. Name another in SOLITAIRE_ENV_FILE")
    try:
        known = _known(file)
        changes = _ask_for_token(known)
        way, address = _ask_for_table(known)
        changes |= address
        if way and way.how and not known["run_by"]:
            changes |= _ask_who_runs_it()
        write_settings(file, changes)
    except EOFError:
        raise CommandError(f"Stopped. {file} is as it was") from None
    except OSError as error:
        raise CommandError(f"Can't write {file}: {error.strerror}") from None
    print(f"\nSaved {file.absolute()}, which only you can read.")
    if overruled := [name for name in changes if os.environ.get(name, "").strip()]:
        raise SettingsError(
            f"The environment also sets {' and '.join(overruled)}, and wins over that file. "
            "Unset it there, and run check"
        )
    check(channel=None, table=False)
    print(f"\nNext: {_next_step(way)}")


def _known(file: Path) -> dict[str, str]:
    names = ("discord_token", "table_url", "table_port", "run_by")
    return dict.fromkeys(names, "") | read_settings(
        names, file if file.exists() else Path(os.devnull)
    )


def _ask_for_token(known: dict[str, str]) -> dict[str, str]:
    has_one = bool(known["discord_token"])
    print("A token is set. Enter keeps it." if has_one else _TOKEN_STEPS)
    token = _ask("Paste the token (it stays hidden): ", _token, ask=getpass, may_skip=has_one)
    return {"DISCORD_TOKEN": token} if token else {}


def _ask_for_table(known: dict[str, str]) -> tuple[_Way | None, dict[str, str]]:
    old, port = known["table_url"], known["table_port"] or "8080"
    print("\nHow will players reach the live table, where they drag the cards?")
    for number, way in enumerate(_WAYS, 1):
        print(f"  {number}  {way.label}")
    choice = _ask(f"Choose a number (Enter: {f'keep {old}' if old else 1}): ", _number)
    if old and not choice:
        return None, {}
    way = _WAYS[int(choice or 1) - 1]
    if not way.how:
        url = f"http://127.0.0.1:{port}/" if way is _LOCAL else ""
        return way, {"TABLE_URL": url} if url or old else {}
    print(f"\n{way.how.format(port=port)}")
    url = _ask(f"The address (Enter: {f'keep {old}' if old else 'no table for now'}): ", _address)
    return way if url or old else None, {"TABLE_URL": url} if url else {}


def _ask_who_runs_it() -> dict[str, str]:
    print("\nThe table has a public privacy page, which should say who runs the bot.")
    run_by = _ask("Your name and how to reach you (Enter: leave it out): ", _contact)
    return {"RUN_BY": run_by} if run_by else {}


def _ask(
    prompt: str,
    read: Callable[[str], str],
    *,
    ask: Callable[[str], str] = input,
    may_skip: bool = True,
) -> str:
    """Until `read` takes the answer. Empty if it was skipped."""
    while True:
        try:
            if typed := ask(prompt).strip():
                return read(typed)
            if may_skip:
                return ""
        except SettingsError as error:
            print(f"{error}.")


def _token(typed: str) -> str:
    found = settings_of({"discord_token": typed})
    if not found.application_id:
        raise SettingsError(NOT_A_TOKEN)
    token = found.required_token()
    # Nothing shows, so people paste again.
    if token.count(".") != 2:
        raise SettingsError("That is not one whole token. Copy it again, and paste it once")
    return token


def _number(typed: str) -> str:
    if typed.rstrip(".") not in map(str, range(1, len(_WAYS) + 1)):
        raise SettingsError(f"Type a number from 1 to {len(_WAYS)}")
    return typed.rstrip(".")


def _address(typed: str) -> str:
    return settings_of({"table_url": typed}).table_url or ""


def _contact(typed: str) -> str:
    if "${" in typed:
        raise SettingsError("Leave out the ${, which would start a variable")
    return settings_of({"run_by": typed}).run_by or ""


def _next_step(way: _Way | None) -> str:
    command = os.environ.get("SOLITAIRE_COMMAND", "solitaire-bot")
    if way is _COMPOSE:
        return "open the invite link, and start the bot with: docker compose up -d"
    if way in (_FUNNEL, _OWN) and not with_database(try_table(load_settings())):
        return f"mend what failed, and try the table again with: {command} check --table"
    if sys.platform == "linux":
        return f"open the invite link, and start the bot for good with: {command} service"
    return f"open the invite link, and start the bot with: {command} run"
