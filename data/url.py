"""Which database a `DATABASE_URL` means."""

from pathlib import Path

from sqlalchemy import URL

_NO_DRIVER = (
    'DATABASE_URL needs the extra "postgres": start once with ./run, or pip install ".[postgres]"'
)
_NO_LIBPQ = "DATABASE_URL needs PostgreSQL's library: install libpq (on Debian, libpq5)"


class DatabaseError(Exception):
    """A database that can't be used. Its text is one line for the host, with no password."""


def address_of(database_url: str) -> URL:
    """For PostgreSQL, the result holds the password, and libpq's other parameters as its query."""
    scheme, _, rest = database_url.partition("://")
    if scheme == "sqlite":
        # Not parsed as a URL: `?`, `#` and `%` are ordinary characters in a path.
        path = Path(rest.removeprefix("/")).expanduser().resolve()
        return URL.create("sqlite+aiosqlite", database=str(path))
    try:
        from data.postgres.parameters import parameters_of

        parameters = parameters_of(rest)
    except ImportError as error:
        raise DatabaseError(_NO_DRIVER if error.name == "psycopg" else _NO_LIBPQ) from None
    except ValueError as error:
        raise DatabaseError(f"DATABASE_URL {error}") from None
    password = parameters.pop("password", None)
    return URL.create("postgresql+psycopg", password=password, query=parameters)


def file_of(url: URL) -> Path | None:
    """The SQLite file, or None for PostgreSQL."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    if path := file_of(url):
        return str(path)
    user, host, port, name = (url.query.get(key, "") for key in ("user", "host", "port", "dbname"))
    return f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{name}"
