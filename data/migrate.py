"""Bringing a database to today's tables, once, and never touching a newer one."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect, text

from data.tables import metadata
from data.url import DatabaseError

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK = 0x536F6C6974616972  # any number that other programs are unlikely to lock
_IN_EVERY_FORMAT = {"installation", "games"}
_FOREIGN = (
    "its table {} belongs to another program. It was left untouched: "
    "give the bot a database of its own"
)


@cache
def known_formats() -> list[str]:
    """Oldest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()][::-1]


def format_of(connection: Connection) -> str | None:
    """None for an empty database. Raises `DatabaseError` for a newer version's or a stranger's."""
    versions = MigrationContext.configure(connection).get_current_heads()
    tables = set(inspect(connection).get_table_names())
    if not versions:
        if taken := tables & metadata.tables.keys():
            raise DatabaseError(_FOREIGN.format(min(taken)))
        return None
    # Every program that uses Alembic has this table, and may even number its versions as we do.
    if len(versions) > 1 or not tables >= _IN_EVERY_FORMAT:
        raise DatabaseError(_FOREIGN.format("alembic_version"))
    if versions[0] not in known_formats():
        raise DatabaseError(
            f"it was written by a newer version (format {versions[0]}; this one knows up to "
            f"{known_formats()[-1]}). It was left untouched: upgrade the bot"
        )
    return versions[0]


def migrate(connection: Connection, to: str = "head") -> str | None:
    """Runs inside the caller's transaction, so a crash leaves the old format whole.

    Returns the format that it found.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_LOCK})"))
    if (found := format_of(connection)) != known_formats()[-1]:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, to)
    return found
