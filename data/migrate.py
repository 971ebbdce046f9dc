"""Bringing a database to today's tables, once, and never touching a newer one."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from data.url import DatabaseError

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK = 0x536F6C6974616972  # any number that other programs are unlikely to lock


@cache
def known_formats() -> list[str]:
    """Oldest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()][::-1]


def format_of(connection: Connection) -> str | None:
    """None for an empty database. Raises `DatabaseError` for one from a newer version."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in known_formats():
        raise DatabaseError(
            f"it was written by a newer version (format {found}; this one knows up to "
            f"{known_formats()[-1]}). It was left untouched: upgrade the bot"
        )
    return found


def migrate(connection: Connection, to: str = "head") -> None:
    """Runs inside the caller's transaction, so a crash leaves the old format whole."""
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_LOCK})"))
    if format_of(connection) != known_formats()[-1]:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, to)
