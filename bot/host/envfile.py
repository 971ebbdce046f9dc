"""Settings as text, from the environment and from `.env` as editors and shells really save it."""

import codecs
import io
import logging
import os
import re
from collections.abc import Collection
from pathlib import Path

from bs4 import UnicodeDammit
from dotenv import dotenv_values

from bot.host.errors import SettingsError
from bot.host.store_path import is_stored
from bot.host.values import expanded, unquote, visible, without_comment

# It warns of each line that it can't parse. Ours get an error, and other programs' don't matter.
logging.getLogger("dotenv").setLevel(logging.ERROR)


def named_file() -> Path | None:
    named = unquote(os.environ.get("SOLITAIRE_ENV_FILE", ""))
    return Path(os.path.expanduser(named)) if named else None  # noqa: PTH111


def read_settings(names: Collection[str], env_file: Path | None = None) -> dict[str, str]:
    """Values by lower-case name, with "" for an empty one. The environment wins over the file."""
    in_file = _read_file(env_file or named_file(), names)
    typed = {name.lower(): value for name, value in in_file.items() if name.lower() in names}
    meant = dict(typed)
    for name, value in os.environ.items():
        if (name := name.lower()) in names:
            if tidy := unquote(without_comment(value)):
                typed[name], meant[name] = unquote(value), tidy
            meant.setdefault(name, "")
    passed_on = {name: unquote(without_comment(value)) for name, value in os.environ.items()}
    variables = in_file | {name: value for name, value in passed_on.items() if value}
    # Whatever its name looks like, a store that exists is the one that has the games.
    kept = {"database_url": url} if is_stored(url := typed.get("database_url", "")) else {}
    return {
        name: kept.get(name) or expanded(name.upper(), value, variables)
        for name, value in meant.items()
    }


def text_of(path: Path) -> str:
    data = path.read_bytes()
    # UnicodeDammit takes a file that is empty, or only a byte-order mark, for one it can't decode.
    if not data.strip(codecs.BOM_UTF8 + codecs.BOM_UTF32):
        return ""
    return visible(UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or "")


def _read_file(named: Path | None, names: Collection[str]) -> dict[str, str]:
    path = named or Path(".env")
    # `.env` is also a usual name for a venv.
    if not named and (path.is_dir() or not os.path.lexists(path)):
        return {}
    try:
        text = text_of(path)
    except OSError as error:
        source = f"SOLITAIRE_ENV_FILE names {path}, which" if named else path
        raise SettingsError(f"{source} can't be read: {error.strerror}") from None
    values = {}
    # A line at a time, so that another program's open quote can't swallow a line of ours.
    for line in io.StringIO(text, newline=None):
        found = dotenv_values(stream=io.StringIO(line), interpolate=False)
        name, value = next(iter(found.items()), ("", None))
        if value is None and not line.lstrip().startswith("#"):
            words = re.findall(r"\w+", line.partition("=")[0].lower())
            if ours := next((word.upper() for word in words if word in names), None):
                raise SettingsError(
                    f"{ours} in {path} can't be read: write {ours}=value, and close any quote"
                )
        elif value := unquote(value or ""):
            values[name.upper() if name.lower() in names else name] = value
    return values
