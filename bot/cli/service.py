"""`service`: has systemd keep the bot running, as this user and with these settings."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_config_path

from bot.cli.hosting import with_database
from bot.host.envfile import named_file
from bot.host.errors import CommandError, SettingsError
from bot.host.settings import Settings, load_settings
from data.checking import check_database
from data.opening import explained, sole_use
from data.url import address_of

_NAME = "solitaire-bot"
_UNIT = """\
# Written by `solitaire-bot service`, which replaces it. For changes: systemctl --user edit {name}
[Unit]
Description=Double Solitaire for Discord

[Service]
ExecStart={python} -P -m bot run
WorkingDirectory={folder}
Environment={environment}
# Also while the network is not up yet.
Restart=always
RestartSec=10
# A bad setting or a rejected token.
RestartPreventExitStatus=78
# SIGTERM goes to the bot alone, which still needs its workers while it finishes.
KillMode=mixed
TimeoutStopSec=30
NoNewPrivileges=yes

[Install]
WantedBy=default.target
"""
_PATIENCE = 120  # seconds; a password may be asked for


def service() -> None:
    if not shutil.which("systemctl"):
        raise CommandError("This machine has no systemd. docs/hosting/service.md has other ways")
    found = _saved_settings()
    unit = user_config_path("systemd") / "user" / f"{_NAME}.service"
    try:
        unit.parent.mkdir(parents=True, exist_ok=True)
        unit.write_text(_unit(), "utf-8")
    except OSError as error:
        raise CommandError(f"Can't write {unit}: {error.strerror}") from None
    for arguments in (["daemon-reload"], ["stop", _NAME]):
        _call("systemctl", "--user", *arguments, cure="Log in as this user, without su or sudo")
    with_database(_see_that_it_can_start(found))
    _call("systemctl", "--user", "enable", "--now", _NAME, cure=f"The unit is {unit}")
    print(f"Started the bot. Its log: journalctl --user -u {_NAME} -f")
    print(f"To stop it for good: systemctl --user disable --now {_NAME}")
    cure = "To outlive this login and a reboot, it needs: sudo loginctl enable-linger $USER"
    _call("loginctl", "enable-linger", cure=cure)
    print("It starts again after a reboot. Run this again after an upgrade or a new setting.")


def _saved_settings() -> Settings:
    if given := [
        k for k, value in os.environ.items() if value and k.lower() in Settings.model_fields
    ]:
        raise SettingsError(
            f"A service would not see {', '.join(sorted(given))} in this shell's environment. "
            "Put it in .env, and unset it here"
        )
    found = load_settings()
    found.required_token()  # without one, it could never start
    return found


async def _see_that_it_can_start(found: Settings) -> None:
    """Or the service would fail where nobody looks, as when the bot still runs in a terminal."""
    await check_database(found.database_url)
    with explained(url := address_of(found.database_url)), sole_use(url):
        pass


def _unit() -> str:
    environment = {"SOLITAIRE_ENV_FILE": str((named_file() or Path(".env")).absolute())}
    if data_home := os.environ.get("XDG_DATA_HOME"):  # which decides where the games are
        environment["XDG_DATA_HOME"] = data_home
    return _UNIT.format(
        name=_NAME,
        python=_quoted(sys.executable),
        folder=str(Path.cwd()).replace("%", "%%"),
        environment=" ".join(_quoted(f"{name}={value}") for name, value in environment.items()),
    )


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def _call(*command: str, cure: str) -> None:
    try:
        subprocess.run(command, check=True, stderr=subprocess.PIPE, text=True, timeout=_PATIENCE)
    except (subprocess.SubprocessError, OSError) as error:
        said = " ".join(str(getattr(error, "stderr", None) or error).split())
        raise CommandError(f"{' '.join(command)} failed: {said.rstrip('.')}. {cure}") from None
