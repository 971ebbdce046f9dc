"""Catching an SQLite path that would start a new, empty store by mistake."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from bot.host.errors import SettingsError

SQLITE = "sqlite:///"

_MISTAKES = {
    r"\$[{(A-Za-z_]|\{\{": "has a variable or command that can't be filled in: write the path out",
    r"""["“”`]|^['‘]|['’]$""": "has a quote in its path: quote the whole value, or nothing",
    r"\?\w+=": "has options after a ?, which SQLite's path does not take: leave them out",
    r"\.(db|sqlite3?)[#;,]": "has text after the file's name: put a space before a comment's #",
    r"^:memory:$|^file:": "must name a file, as in sqlite:///PATH",
    r"[/\\]$": "names a folder: add a file's name, such as solitaire.sqlite3",
    "\ufffd": "has a character that can't be read: save .env as UTF-8",
}


def is_stored(url: str) -> bool:
    """Whether this names an SQLite file that exists."""
    return url.startswith(SQLITE) and os.path.isfile(_path_in(url))  # noqa: PTH113


def check_new_store(url: str, env_file: Path | None) -> None:
    if not url.startswith(SQLITE) or is_stored(url):
        return
    path = _path_in(url)
    for pattern, mistake in _MISTAKES.items():
        if re.search(pattern, path):
            raise SettingsError(f"DATABASE_URL {mistake}")
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        raise SettingsError(
            "DATABASE_URL has a letter that this locale can't put in a path: set LC_ALL=C.UTF-8"
        ) from None
    if path.startswith("~"):
        raise SettingsError("DATABASE_URL starts with the home of a user who does not exist")
    # A relative path with a slash too few, or in a bot that is started from another folder.
    others = [Path("/", path), *([env_file.parent / path] if env_file else [])]
    for other in (*others, Path(unquote(path))):
        if os.path.isfile(other):  # noqa: PTH113
            raise SettingsError(
                f"DATABASE_URL would start a new store at {Path(path).absolute()}, but there is "
                f"one at {other.absolute()}. Write sqlite:/// and the full path of the one you mean"
            )


def _path_in(url: str) -> str:
    # `os.path`, since `Path` raises for an unknown user, a long name or a closed folder.
    return os.path.expanduser(url.partition(":///")[2])  # noqa: PTH111
