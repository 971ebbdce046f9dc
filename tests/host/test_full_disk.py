"""A limit on the size of files stands in for a disk with little room."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from data.backups import restore
from data.store import open_store
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.history import FORMATS

resource = pytest.importorskip("resource")


def failure(folder, url, room, *arguments):
    discord = SimpleNamespace(token=LoopbackDiscord.token, url="")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "bot", *arguments],
        env=BotProcess(discord, folder, {"DATABASE_URL": url}).env,
        cwd=folder,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    assert not list(folder.glob(".solitaire-*"))
    return line


@pytest.mark.parametrize("room", [0, 100_000])
@pytest.mark.slow
async def test_check_fails(sqlite_url, tmp_path, room):
    async with open_store(sqlite_url):
        pass
    assert "the disk is full" in failure(tmp_path, sqlite_url, room, "check")


async def test_a_backup_blames_its_own_disk(database_url, tmp_path):
    await restore(database_url, FORMATS / "1.db", overwrite=False)
    line = failure(tmp_path, database_url, 40_000, "backup", "copy.db")
    assert "Can't write copy.db: there is no room" in line and not (tmp_path / "copy.db").exists()


def test_a_restore_does_not_blame_the_backup(sqlite_url, tmp_path):
    line = failure(tmp_path, sqlite_url, 40_000, "restore", FORMATS / "1.db")
    assert "Can't restore to" in line and "there is no room" in line
