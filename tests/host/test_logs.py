"""Logging is global to a process, so these read what a child process wrote."""

import re
import subprocess
import sys

import pytest

SCRIPT = """
import logging, warnings
from bot.host.logs import configure_logging
from bot.host.settings import Settings

token, url = "MTIz.SECRET.one", "postgresql://bot:SECRET%40two@localhost/games"
configure_logging(Settings(discord_token=token, database_url=url, log_level="DEBUG"))
log = logging.getLogger("discord.client")
log.warning("PyNaCl is not installed, voice will NOT be supported")
log.warning("davey is not installed, voice will NOT be supported")
logging.getLogger("aiosqlite").debug("executing a query")
log.info("typed: %s", "one\\ntwo")
log.debug("login %s, password %s", token, "SECRET@two")
log.debug("POST %s", "http://localhost/api/v10/interactions/12/SECRET/callback")
log.debug("PATCH %s", "http://localhost/api/v10/webhooks/12/SECRET/messages/@original")
log.debug("event %s", {"token": "SECRET", "id": 7})
log.debug("event %s", '{"token":"SECRET"}')
log.debug("address %s", "postgresql://db/games?sslpassword=SECRET&sslmode=require")
warnings.warn(url)
try:
    raise ValueError(token)
except ValueError:
    log.exception("Could not log in")
raise OSError(url)
"""


@pytest.fixture(scope="module")
def log():
    done = subprocess.run([sys.executable, "-"], input=SCRIPT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_no_secret_is_written_even_in_a_traceback(log):
    assert "SECRET" not in log
    assert "/interactions/12/[hidden]/callback" in log
    assert "ValueError: [hidden]" in log
    assert "OSError: postgresql://bot:[hidden]@localhost/games" in log


def test_an_entry_is_one_line_with_time_level_and_source(log):
    first = log.splitlines()[0]
    assert re.fullmatch(r"[\d-]+T[\d:]+Z INFO discord.client: typed: one\\ntwo", first)


def test_voice_warnings_and_queries_are_left_out(log):
    assert "voice" not in log
    assert "query" not in log
