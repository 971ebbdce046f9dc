"""Reading a `.env` file as editors and shells really save it."""

import io
import json
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import parse_stream

_QUOTES = "\"'“”„‘’‚«»`"
_INVISIBLE = str.maketrans("", "", "\0\ufeff\u200b\u200e\u200f\u2060")


class EnvFileError(Exception):
    """Its text never quotes the file, which holds secrets."""


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The file's values for these lower-case names. Other programs' lines are passed over."""
    try:
        text = _decode(path.read_bytes())
    except (FileNotFoundError, IsADirectoryError):  # `.env` is also a usual name for a venv
        return {}
    except OSError as error:
        raise EnvFileError(f"{path} can't be read: {error.strerror}") from None
    values = {}
    # The parser alone, since `dotenv_values` logs a bad line and goes on without it.
    for line in parse_stream(io.StringIO(text, newline=None)):
        name = (line.key or "").lower()
        if name in names:
            if value := unquote(line.value or ""):
                values[name] = value
        elif line.error or (line.key and line.value is None):
            words = re.findall(r"\w+", line.original.string.partition("=")[0].lower())
            if meant := next((word.upper() for word in words if word in names), None):
                raise EnvFileError(
                    f"{meant} in {path} can't be read: write {meant}=value, and close any quote"
                )
    return values


def unquote(value: str) -> str:
    """Without the curly quotes of a word processor, or the plain ones that Docker passes on."""
    value = value.translate(_INVISIBLE).strip()
    if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        return value[1:-1].strip()
    return value


def _decode(raw: bytes) -> str:
    try:
        # JSON's detection tells UTF-8, 16 and 32 apart, with or without a byte-order mark.
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        text = raw.removeprefix(b"\xef\xbb\xbf").decode("cp1252", errors="replace")
    # PowerShell's `>>` appends UTF-16 to a file in any encoding, which leaves NULs in between.
    return text.translate(_INVISIBLE)
