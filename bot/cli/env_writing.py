"""Changing a few lines of `.env`, and no others."""

import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from bot.host.envfile import text_of
from data.snapshots import put_in_place

_HEADING = "# The bot's settings. .env.example, in the project, describes them all."


def write_settings(file: Path, changes: Mapping[str, str]) -> None:
    """All at once, in UTF-8, and for the file's owner alone."""
    file = file.resolve()  # a link stays a link
    lines = re.split(r"\r\n?|\n", text_of(file).rstrip()) if file.exists() else [_HEADING]
    for name, value in changes.items():
        sets_it = re.compile(rf"\s*(export\s+)?{name}\s*=", re.IGNORECASE)
        new = f"{name}={_quoted(value)}"
        lines = [new if sets_it.match(line) else line for line in lines]
        if new not in lines:
            lines.append(new)
    # Named so that .gitignore covers it. `mkstemp` lets nobody else read it.
    descriptor, draft = tempfile.mkstemp(".partial", ".env.", file.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            stream.write("\n".join(lines).lstrip("\n") + "\n")
        # Root may be changing the settings of a service's user.
        if file.exists() and (old := file.stat()).st_uid != Path(draft).stat().st_uid:
            os.chown(draft, old.st_uid, old.st_gid)
        put_in_place(Path(draft), file)
    finally:
        Path(draft).unlink(missing_ok=True)


def _quoted(value: str) -> str:
    """So that Docker Compose reads it as the bot does."""
    if re.fullmatch(r"[\w.:/@%+-]*", value):
        return value
    return "'" + value.replace("\\", "/").replace("'", "’") + "'"
