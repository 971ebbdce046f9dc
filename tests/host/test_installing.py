"""What an installation needs, and what it says when something is missing."""

import asyncio
import os
import shutil
import ssl
import subprocess
import sys
from types import SimpleNamespace

import pytest

from bot.host.network import why_unreachable
from bot.host.settings import Settings
from tests.loopback.process import ROOT, BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.certificates import self_signed

POSTGRES = "DATABASE_URL=postgres://bot@127.0.0.1/games"


@pytest.mark.skipif(sys.platform == "win32", reason="./run is a shell script")
@pytest.mark.parametrize(
    ("env_file", "arguments", "extras"),
    [
        (None, [], ["demo"]),
        (None, ["check"], []),
        ("DISCORD_TOKEN=a.b.c", [], []),
        ("DISCORD_TOKEN=a.b.c", ["demo"], ["demo"]),
        (f"DISCORD_TOKEN=a.b.c\n{POSTGRES}", [], ["postgres"]),
        (POSTGRES, ["--version"], ["postgres"]),
    ],
)
def test_run_installs_only_what_the_command_needs(tmp_path, env_file, arguments, extras):
    for name in ("run", "uv.lock", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    if env_file:
        (tmp_path / ".env").write_text(env_file)
    programs = tmp_path / ".venv/bin"
    programs.mkdir(parents=True)
    for name, script in {
        "python": f'exec "{sys.executable}" "$@"',
        "uv": f'echo --no-default-groups; echo "$@" >>"{tmp_path}/installed"',
        "solitaire-bot": 'test -e "$SOLITAIRE_ENV_FILE"',
    }.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    ours = {*Settings.model_fields, "solitaire_env_file"}
    env = {name: value for name, value in os.environ.items() if name.lower() not in ours}
    env["PATH"] = f"{programs}:{env['PATH']}"
    for _ in range(2):
        subprocess.run([tmp_path / "run", *arguments], env=env, check=True, capture_output=True)
    asked = (tmp_path / "installed").read_text()
    assert [part.split()[0] for part in asked.split("--extra ")[1:]] == extras
    assert "--all-extras" not in asked


@pytest.mark.slow
def test_sqlite_needs_no_driver_for_postgresql_and_its_lack_is_named(tmp_path):
    script = "import sys; sys.modules['psycopg'] = None; import bot.cli; sys.exit(bot.cli.main())"

    def check(url):
        env = BotProcess(SimpleNamespace(token=LoopbackDiscord.token, url=""), tmp_path).env
        command = [sys.executable, "-c", script, "check"]
        env["DATABASE_URL"] = url
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)

    assert check("sqlite:///games.db").returncode == 0
    done = check(POSTGRES.partition("=")[2])
    assert done.returncode == 78 and 'needs the extra "postgres"' in done.stderr


def test_the_service_has_a_home_that_it_may_enter():
    unit = (ROOT / "deploy/solitaire-bot.service").read_text().splitlines()
    assert {"StateDirectory=solitaire-bot", "Environment=HOME=/var/lib/solitaire-bot"} <= set(unit)


@pytest.mark.slow
async def test_an_unknown_certificate_is_not_blamed_on_the_network(tmp_path):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*self_signed(tmp_path))
    async with await asyncio.start_server(print, "127.0.0.1", 0, ssl=context) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        bot = BotProcess(SimpleNamespace(token=LoopbackDiscord.token, url=url), tmp_path)
        try:
            assert await (await bot.start(wait=False)).wait() == 1
        finally:
            await bot.close()
    (line,) = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert "Can't verify Discord's certificate (self" in line


def test_a_mac_is_told_of_its_installer(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "Install Certificates.command" in why_unreachable(ssl.SSLCertVerificationError())
