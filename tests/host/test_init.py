"""`init` and `service`, as a new host meets them."""

import io
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from aiohttp.test_utils import unused_port

from bot.cli import main
from bot.host.settings import load_settings
from data.opening import sole_use
from data.url import address_of
from tests.loopback.server import LoopbackDiscord

pytestmark = [
    pytest.mark.usefixtures("new_host"),
    pytest.mark.skipif(sys.platform != "linux", reason="file modes and systemd"),
]

TOKEN = LoopbackDiscord().token
ENV = Path(".env")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def init(monkeypatch, capsys):
    def init(*typed):
        terminal = Terminal("".join(f"{line}\n" for line in typed))
        monkeypatch.setattr("sys.stdin", terminal)
        monkeypatch.setattr("bot.cli.init.getpass", input)  # it would ask the real terminal
        capsys.readouterr()
        status = main(["init"])
        assert not terminal.read(), "it did not ask for all of this"
        return status, "".join(capsys.readouterr())

    return init


def test_a_first_start_asks_again_until_the_answers_will_do(init):
    tokens = ("", "the-client-secret", TOKEN * 2, f' "Bot {TOKEN}" ')
    addresses = ("http://cards.test", "Cards.test/table")
    status, said = init(*tokens, "9", "2.", *addresses, "Ann O'Neil #1, ann@example.org")
    assert status == 0 and TOKEN not in said
    for part in ("not the client secret", "paste it once", "from 1 to 5", "https://", "Invite"):
        assert part in said
    assert said.endswith("docker compose up -d\n")
    saved = load_settings()
    assert saved.discord_token.get_secret_value() == TOKEN
    assert saved.table_url == "https://cards.test/table/"
    assert saved.run_by == "Ann O’Neil #1, ann@example.org"
    assert stat.S_IMODE(ENV.stat().st_mode) == 0o600


def test_again_it_changes_only_what_was_answered(init):
    lines = ["# Grüße", f"DISCORD_TOKEN={TOKEN}", "export table_url = cards.test", "OTHER='a"]
    ENV.write_text("\r\n".join(lines), "utf-16")
    assert init("", "")[0] == 0 and ENV.read_text("utf-8").splitlines() == lines
    status, said = init("")
    assert status == 1 and "as it was" in said and ENV.read_text("utf-8").splitlines() == lines
    lines[2] = "TABLE_URL="
    assert init("", "5")[0] == 0 and ENV.read_text("utf-8").splitlines() == lines
    assert not list(Path().glob(".env.*"))


def test_it_tries_the_table_and_names_the_next_step(init):
    ENV.write_text(f"TABLE_PORT={(port := unused_port())}")
    status, said = init(TOKEN, "3", f"127.0.0.1:{unused_port()}", "")
    assert status == 0 and "Nothing listens" in said and said.endswith("check --table\n")
    assert main(["check", "--table"]) == 1
    status, said = init("", "3", f"127.0.0.1:{port}", "")
    assert "ok      Talk through a WebSocket" in said and said.endswith("solitaire-bot service\n")
    assert main(["check", "--table"]) == 0


def test_it_says_what_to_set_where_it_cannot_ask_or_would_be_overruled(init, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(TOKEN))
    assert main(["init"]) == 78 and not ENV.exists()
    assert "Set DISCORD_TOKEN instead" in capsys.readouterr().err
    monkeypatch.setenv("DISCORD_TOKEN", "other")
    status, said = init(TOKEN, "5")
    assert status == 78 and "environment also sets DISCORD_TOKEN" in said


@pytest.fixture
def calls(monkeypatch, tmp_path):
    """Stand-ins for systemd's two programs, which only note how they were called."""
    for name in ("systemctl", "loginctl"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >>{tmp_path}/calls\n')
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return lambda: (tmp_path / "calls").read_text().splitlines()


def test_the_service_starts_only_a_bot_that_can_run(calls, capsys, monkeypatch, tmp_path):
    (folder := tmp_path / "100% cards").mkdir()
    monkeypatch.chdir(folder)
    assert main(["service"]) == 78 and "Run init" in capsys.readouterr().err
    ENV.write_text(f"DISCORD_TOKEN={TOKEN}")
    assert main(["service"]) == 0
    assert calls()[-2:] == ["systemctl --user enable --now solitaire-bot", "loginctl enable-linger"]
    unit = tmp_path / "config/systemd/user/solitaire-bot.service"
    assert f'"SOLITAIRE_ENV_FILE={tmp_path}/100%% cards/.env"' in unit.read_text()
    assert TOKEN not in unit.read_text()
    if shutil.which("systemd-analyze"):
        verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True)
        assert (verified.returncode, verified.stderr) == (0, b"")

    with sole_use(address_of(load_settings().database_url)):
        assert main(["service"]) == 1 and calls()[-1].endswith("stop solitaire-bot")
    monkeypatch.setenv("TABLE_PORT", "9000")
    assert main(["service"]) == 78 and "would not see TABLE_PORT" in capsys.readouterr().err
