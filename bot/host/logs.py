"""Logs on standard error, with every secret taken out."""

import logging
import re
import sys
import time
from urllib.parse import unquote

from bot.host.settings import Settings

HIDDEN = "[hidden]"

# In each, the first group stays and the rest of the match is a secret.
_SECRET_SHAPES = tuple(
    re.compile(pattern)
    for pattern in (
        r"(/(?:interactions|webhooks)/[0-9]+/)[^/?\s'\"]+",
        r"""(\btoken\\?['"]?\s*[:=]\s*\\?['"])[^'"\\]+""",  # gateway events, logged at DEBUG
        r"(#(?:link|session)=)[\w-]+",  # Discord echoes the buttons that sign in at the table
        r"(\bpostgres[\w+]*://[^:/@\s]*:)\S+(?=@)",
        r"([?&]\w*(?:password|secret)=)[^&\s'\"]+",
    )
)
# At DEBUG and INFO these log each query with its values, or each chunk of a picture.
_CHATTY = ("aiosqlite", "sqlalchemy", "alembic", "psycopg", "PIL", "filelock", "aiohttp.access")


class _Formatter(logging.Formatter):
    """Works on the finished text, so that arguments and tracebacks are covered too."""

    def __init__(self, secrets: set[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        self._secrets = sorted(secrets, key=len, reverse=True)

    def formatMessage(self, record: logging.LogRecord) -> str:
        # A line break in what a player typed must not pass for an entry of its own.
        return "\\n".join(super().formatMessage(record).splitlines())

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        for shape in _SECRET_SHAPES:
            text = shape.sub(rf"\1{HIDDEN}", text)
        return text


def configure_logging(settings: Settings) -> None:
    """Replaces the root logger's handlers. Warnings and uncaught errors go the same way."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Formatter(_secrets_of(settings)))
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))
    logging.basicConfig(level=settings.log_level, handlers=[handler], force=True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: logging.getLogger("bot").critical(
        "Stopped by an error", exc_info=(kind, error, trace)
    )


def _secrets_of(settings: Settings) -> set[str]:
    given = (settings.discord_token, settings.discord_client_secret)
    secrets = {secret.get_secret_value() for secret in given if secret}
    for pattern in (r"^postgres[\w+]*://[^:/@]*:(.+)@", r"[?&]\w*(?:password|secret)=([^&]+)"):
        for password in re.findall(pattern, settings.database_url):
            secrets |= {password, unquote(password)}
    return secrets
