import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from data import automatic_backups
from data.automatic_backups import back_up_daily, folder_of
from data.backups import restore
from data.snapshots import snapshot
from data.store import open_store
from tests.support.history import FORMATS, all_rows

DAY = date(2027, 3, 1)


@pytest.fixture
def path(tmp_path):
    """A small file is enough for all but restoring."""
    with closing(sqlite3.connect(path := tmp_path / "games.db")) as database, database:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute("CREATE TABLE names AS SELECT 'Annabelle' AS name")
    return path


def names(path):
    return sorted(file.name for file in folder_of(path).iterdir())


def leave_free(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))


async def on_days(path, *days):
    for day in days:
        await back_up_daily(path, DAY + timedelta(day), 7)


async def test_a_daily_backup_waits_for_no_writer_and_restores_whole(sqlite_url, tmp_path):
    path, other = tmp_path / "solitaire.sqlite3", f"sqlite:///{tmp_path}/other.db"
    await restore(sqlite_url, FORMATS / "8.db", overwrite=False)
    async with open_store(sqlite_url, exclusive=True) as store:
        before = await all_rows(store)
        async with store.write() as tables:
            await tables.installation.put("not committed", "yet")
            await on_days(path, 0)
    (file,) = folder_of(path).iterdir()
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    await restore(other, file, overwrite=False)
    async with open_store(other) as store:
        assert await all_rows(store) == before and before["games"]


async def test_a_migration_leaves_the_old_format_behind_once(sqlite_url, tmp_path):
    path = shutil.copy(FORMATS / "1.db", tmp_path / "solitaire.sqlite3")
    for _ in range(2):
        async with open_store(sqlite_url):
            pass
    (file,) = folder_of(path).iterdir()
    assert file.name.endswith("-format-1.db")
    with closing(sqlite3.connect(file)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("1",)]
    assert (await restore(f"sqlite:///{tmp_path}/other.db", file, overwrite=False))[0] == 6


async def test_three_are_kept_and_the_hosts_own_files_are_left(path):
    await on_days(path, 0)
    for name in ("2020-01-01-mine.db", "draft.partial", "draft.partial-journal"):
        (folder_of(path) / name).write_text("left here")
    await on_days(path, 1, 2, 3)
    made = (folder_of(path) / "2027-03-04-daily.db").stat().st_ino
    await on_days(path, 3)
    assert names(path) == ["2020-01-01-mine.db", *(f"2027-03-0{n}-daily.db" for n in (2, 3, 4))]
    assert (folder_of(path) / "2027-03-04-daily.db").stat().st_ino == made


@pytest.mark.parametrize("free", [10**12, 0])
async def test_a_deletion_reaches_every_backup_in_time_even_on_a_full_disk(path, monkeypatch, free):
    def holders():
        return [one for one in folder_of(path).iterdir() if b"Annabelle" in one.read_bytes()]

    await automatic_backups.back_up_before_migration(path, DAY, "8")
    await on_days(path, 0)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM names")
    leave_free(monkeypatch, free)
    await on_days(path, 1, 2, 3, 4, 5)
    assert holders()
    await on_days(path, 6)
    assert not holders()


async def test_a_backup_from_a_wrong_clock_does_not_stay_for_good(path):
    await on_days(path, 4000, 0)
    assert names(path) == ["2027-03-01-daily.db"]


async def test_older_ones_give_way_only_if_that_makes_room(path, monkeypatch, caplog):
    await on_days(path, 0, 1)
    size = path.stat().st_size
    leave_free(monkeypatch, 64 * 2**20)
    await on_days(path, 2)
    assert names(path) == ["2027-03-01-daily.db", "2027-03-02-daily.db"]
    assert "its disk needs 64 MB free" in caplog.text
    leave_free(monkeypatch, 64 * 2**20 + 2 * size)
    await on_days(path, 2)
    assert names(path) == ["2027-03-02-daily.db", "2027-03-03-daily.db"]


async def test_a_damaged_store_replaces_no_backup(path, caplog):
    await on_days(path, 0, 1, 2)
    before = names(path)
    path.write_bytes(b"damaged" * 1000)
    await on_days(path, 3)
    assert names(path) == before and "not a database" in caplog.text


async def test_a_shutdown_breaks_a_backup_off(path, monkeypatch):
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany("INSERT INTO names VALUES (?)", [("Bob",)] * 100_000)
    begun, cancelled, outcome = threading.Event(), threading.Event(), []

    def held_back(*arguments):
        begun.set()
        cancelled.wait(30)
        try:
            snapshot(*arguments)
        except sqlite3.Error as error:
            outcome.append(str(error))
            raise

    monkeypatch.setattr(automatic_backups, "snapshot", held_back)
    task = asyncio.create_task(on_days(path, 0))
    await asyncio.to_thread(begun.wait, 30)
    task.cancel()
    await asyncio.wait([task])
    cancelled.set()
    await asyncio.get_running_loop().shutdown_default_executor()
    assert outcome == ["interrupted"] and names(path) == []
