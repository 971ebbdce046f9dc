"""The backups that make themselves, in a folder beside an SQLite store.

Only the process that holds the store calls these, so no two work in that folder at once.
"""

import asyncio
import errno
import logging
import re
import shutil
import sqlite3
import threading
from datetime import date
from pathlib import Path

from data.snapshots import put_in_place, snapshot

log = logging.getLogger(__name__)

KEPT = 3  # of each kind
_SPARE = 64 * 2**20  # bytes
_NAME = re.compile(r"\d{4}-\d\d-\d\d-(?P<kind>daily|format)(-\w+)?\.db")
_DRAFT = "draft.partial"


def folder_of(store: Path) -> Path:
    return store.with_name(f"{store.name}.backups")


async def back_up_daily(store: Path, today: date, within_days: int) -> None:
    """Call it every hour or so. No backup then outlives `within_days`, even if new ones fail."""
    await _back_up(store, f"{today}-daily.db", again=False)
    await asyncio.to_thread(_drop_expired, folder_of(store), today, within_days)


async def back_up_before_migration(store: Path, today: date, found_format: str) -> None:
    await _back_up(store, f"{today}-format-{found_format}.db", again=True)


async def _back_up(store: Path, name: str, *, again: bool) -> None:
    """A failure is only logged: play goes on, and a migration is all or nothing anyway."""
    file, called_off = folder_of(store) / name, threading.Event()
    try:
        if again or not await asyncio.to_thread(file.exists):
            await asyncio.to_thread(_copy, store, file, called_off)
            log.info("Saved a backup as %s", file)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        log.warning("Could not save a backup in %s: %s", file.parent, reason)
    finally:
        called_off.set()  # or a shutdown would wait for the thread


def _copy(store: Path, file: Path, called_off: threading.Event) -> None:
    folder = file.parent
    folder.mkdir(0o700, exist_ok=True)
    _drop_draft(folder)  # of a process that was killed
    _make_room(store, folder)
    try:
        (folder / _DRAFT).touch(0o600)
        snapshot(store, folder / _DRAFT, called_off.is_set)
        put_in_place(folder / _DRAFT, file)
    finally:
        _drop_draft(folder)
    for kind in ("daily", "format"):
        for old in [one for one in _backups(folder, kind) if one != file][: 1 - KEPT]:
            old.unlink()


def _make_room(store: Path, folder: Path) -> None:
    """The store must still be able to grow, and to be rebuilt, which takes twice its size."""
    needed = 3 * sum(one.stat().st_size for one in _with_journal(store)) + _SPARE
    spared = _backups(folder)[:-1]
    lacking = needed - shutil.disk_usage(folder).free
    if lacking > sum(one.stat().st_size for one in spared):
        raise OSError(errno.ENOSPC, f"its disk needs {needed / 2**20:,.0f} MB free")
    while lacking > 0:
        lacking -= spared[0].stat().st_size
        spared.pop(0).unlink()


def _with_journal(store: Path) -> list[Path]:
    return [one for one in (store, store.with_name(f"{store.name}-wal")) if one.exists()]


def _drop_expired(folder: Path, today: date, within_days: int) -> None:
    # A day early, as a name has no hour. One from the future was named by a clock that was wrong.
    for file in _backups(folder):
        if abs(today - date.fromisoformat(file.name[:10])).days >= within_days - 1:
            file.unlink()


def _drop_draft(folder: Path) -> None:
    for file in folder.glob(f"{_DRAFT}*"):
        file.unlink()


def _backups(folder: Path, kind: str | None = None) -> list[Path]:
    """Oldest first. Whatever else the host keeps in the folder is left alone."""
    named = ((file, _NAME.fullmatch(file.name)) for file in sorted(folder.glob("*.db")))
    return [file for file, name in named if name and kind in (None, name["kind"])]
