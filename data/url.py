"""Which database a `DATABASE_URL` means."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError


class DatabaseError(Exception):
    """A database that can't be used. Its text is one line for the host, with no password."""


def address_of(database_url: str) -> URL:
    scheme, _, rest = database_url.partition("://")
    if scheme.partition("+")[0] == "sqlite":
        # Not parsed as a URL: `?`, `#` and `%` are ordinary characters in a path.
        return sqlite_address(Path(rest.removeprefix("/")).expanduser())
    try:
        url = make_url(database_url).set(drivername="postgresql+asyncpg")
    except (ArgumentError, ValueError):
        raise DatabaseError("DATABASE_URL is not a database address") from None
    # Hosting services hand out libpq's name for what asyncpg calls `ssl`.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    return url.set(query=query)


def sqlite_address(path: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path.resolve()))


def file_of(url: URL) -> Path | None:
    """The SQLite file, or None for PostgreSQL."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    return str(file_of(url) or url.set(drivername="postgresql", query={}))
