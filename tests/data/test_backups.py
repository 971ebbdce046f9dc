import sqlite3
import time
from contextlib import closing

import pytest

from data.backups import back_up, restore
from data.store import open_store
from data.url import DatabaseError
from solitaire.service.addresses import Shards
from tests.support.history import FORMATS, all_rows

BACKUP = FORMATS / "1.db"


async def rows_in(url):
    async with open_store(url) as store:
        return await all_rows(store)


async def test_a_store_goes_to_either_database_and_back_whole(database_url, tmp_path):
    first, last = (f"sqlite:///{tmp_path}/{name}.db" for name in ("first", "last"))
    await restore(first, BACKUP, overwrite=False)
    await restore(database_url, BACKUP, overwrite=False)
    async with open_store(database_url, exclusive=True) as store, store.write() as tables:
        await tables.installation.put("not committed", "yet")
        assert await back_up(database_url, tmp_path / "copy", overwrite=False) == 6
    await restore(last, tmp_path / "copy", overwrite=False)
    assert await rows_in(last) == await rows_in(first)
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0


async def test_restore_overwrites_only_when_told_to(database_url):
    async with open_store(database_url) as store, store.write() as tables:
        await tables.installation.put("precious", "yes")
    before = await rows_in(database_url)
    with pytest.raises(DatabaseError, match="--overwrite"):
        await restore(database_url, BACKUP, overwrite=False)
    assert await rows_in(database_url) == before

    _, set_aside = await restore(database_url, BACKUP, overwrite=True)
    after = await rows_in(database_url)
    assert after["games"] and ("precious", "yes") not in after["installation"]
    if database_url.startswith("sqlite"):
        assert await rows_in(f"sqlite:///{set_aside}") == before


async def test_restore_refuses_while_a_bot_runs(database_url):
    async with open_store(database_url, exclusive=True) as store:
        async with store.write() as tables:
            await tables.installation.beat(Shards(), int(time.time()) + 600)  # stays fresh
        with pytest.raises(DatabaseError, match="Stop that"):
            await restore(database_url, BACKUP, overwrite=True)


async def test_restore_replaces_a_damaged_file_and_keeps_it(sqlite_url, tmp_path):
    (tmp_path / "solitaire.sqlite3").write_bytes(b"damaged" * 100)
    _, set_aside = await restore(sqlite_url, BACKUP, overwrite=True)
    assert set_aside.read_bytes() == b"damaged" * 100 and (await rows_in(sqlite_url))["games"]


def newer(path):
    path.write_bytes(BACKUP.read_bytes())
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '999'")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.write_text("{}" * 100), "not a database"),
        (lambda path: path.touch(), "not made by"),
        (lambda path: path.write_bytes(BACKUP.read_bytes()[:50_000]), "malformed"),
        (newer, "newer version"),
    ],
)
async def test_a_bad_backup_changes_nothing(sqlite_url, tmp_path, make, reason):
    await restore(sqlite_url, BACKUP, overwrite=False)
    before = await rows_in(sqlite_url)
    make(tmp_path / "bad")
    with pytest.raises(DatabaseError, match=f"Can't read the backup .*{reason}"):
        await restore(sqlite_url, tmp_path / "bad", overwrite=True)
    assert await rows_in(sqlite_url) == before and not list(tmp_path.glob("*.partial"))


async def test_a_backup_never_takes_the_place_of_the_database_or_by_accident_of_a_file(
    sqlite_url, tmp_path
):
    with pytest.raises(DatabaseError, match="no games"):
        await back_up(sqlite_url, tmp_path / "copy", overwrite=False)
    assert not list(tmp_path.iterdir())
    await restore(sqlite_url, BACKUP, overwrite=False)
    with pytest.raises(DatabaseError, match="the database itself"):
        await back_up(sqlite_url, tmp_path / "solitaire.sqlite3", overwrite=True)
    (tmp_path / "copy").write_text("mine")
    with pytest.raises(DatabaseError, match="exists"):
        await back_up(sqlite_url, tmp_path / "copy", overwrite=False)
    assert (tmp_path / "copy").read_text() == "mine"
