"""The table's settings as people type them, and what `check` makes of them."""

import socket
from pathlib import Path

import pytest

from bot.cli import main
from bot.host.settings import Settings, settings_of
from tests.loopback.server import LoopbackDiscord

URL = "TABLE_URL=https://cards.example.org"


@pytest.fixture
def check(capsys, monkeypatch, tmp_path, sqlite_url):
    monkeypatch.chdir(tmp_path)
    for name in (*Settings.model_fields, "solitaire_env_file"):
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)

    def check(*lines):
        Path(".env").write_text("\n".join([f"DISCORD_TOKEN={LoopbackDiscord.token}", *lines]))
        return main(["check"]), "".join(capsys.readouterr())

    return check


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://cards.example.org", "https://cards.example.org/"),
        ("HTTPS://Cards.Example.ORG:443/", "https://cards.example.org/"),
        ("cards.example.org", "https://cards.example.org/"),
        ("cards.example.org:8443/Play//", "https://cards.example.org:8443/Play/"),
        ("“https://example.org/cards”", "https://example.org/cards/"),
        ("https://würfel.example", "https://xn--wrfel-kva.example/"),
        ("localhost:8080", "http://localhost:8080/"),
        ("http://127.0.0.1:80", "http://127.0.0.1/"),
        ("[::1]:8080", "http://[::1]:8080/"),
    ],
)
def test_an_address_becomes_what_a_browser_would_call_it(typed, meant):
    assert settings_of({"table_url": typed}).table_url == meant


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("TABLE_URL=http://cards.example.org", "TABLE_URL must start with https://"),
        ("TABLE_URL=http://0.0.0.0:8080", "fits TABLE_HOST"),
        ("TABLE_URL=https://me:hunter2@example.org", "no login"),
        ("TABLE_URL=https://example.org/?a=b", "no login, ? or #"),
        (f"TABLE_URL=https://example.org/{'a' * 400}", "fit in a button"),
        *(
            (f"TABLE_URL={typed}", "TABLE_URL must be an address")
            for typed in (
                "true",
                "8080",
                "https://",
                "https:/a.bc",
                "wss://a.bc",
                "a.bc:x",
                "a b.c",
            )
        ),
        ("TABLE_HOST=127.0.0.1:8080", "no port"),
        ("TABLE_HOST=http://127.0.0.1", "no http://"),
        ("TABLE_PORT=eighty", "TABLE_PORT must be a whole number"),
        ("TABLE_GUESTS=nobody", "TABLE_GUESTS must be on or off"),
        ("HEALTH_PORT=8080", "both 8080"),
        (f"DISCORD_CLIENT_SECRET={LoopbackDiscord.token}", "it is not the token"),
        (f"DISCORD_CLIENT_SECRET={LoopbackDiscord.bot.id}", "OAuth2"),
    ],
)
def test_a_wrong_setting_gets_one_line_that_quotes_no_secret(check, line, cause):
    status, said = check(URL, line)
    assert (status, len(said.splitlines())) == (78, 1) and cause in said
    assert "hunter2" not in said and LoopbackDiscord.token not in said


def test_check_says_what_must_lead_where_and_what_has_no_effect(check):
    secret = f"DISCORD_CLIENT_SECRET={LoopbackDiscord.client_secret}"
    assert "table" not in check()[1].rpartition("sqlite3")[2].lower()
    status, said = check(secret)
    assert status == 0 and "DISCORD_CLIENT_SECRET does nothing without TABLE_URL" in said

    with socket.create_server(("127.0.0.1", 0)) as other_program:
        number = other_program.getsockname()[1]
        port = f"TABLE_PORT={number}"
        assert f"TABLE_PORT {number} is taken" in check(URL, port)[1]
    status, said = check(URL, port, secret)
    assert status == 0 and f"must lead to 127.0.0.1, port {number}" in said
    assert "map / to cards.example.org\n" in said and "taken" not in said
    assert LoopbackDiscord.client_secret not in said
    assert f"has port 9, but TABLE_PORT is {number}" in check("TABLE_URL=localhost:9", port)[1]
