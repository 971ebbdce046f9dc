"""Copying one moment of an SQLite file that may be in use."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

_STEPS = 100_000  # of SQLite's, between two looks at whether to go on


def snapshot(source: Path, draft: Path, is_called_off: Callable[[], bool] | None = None) -> None:
    """It only reads, so writers go on. Deleted rows leave no trace in the copy."""
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        connection.set_progress_handler(is_called_off, _STEPS)
        connection.execute("PRAGMA schema_version")  # VACUUM would blame the draft for damage
        connection.execute("VACUUM INTO ?", (str(draft),))


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as stream:
        os.fsync(stream.fileno())
    draft.replace(path)
