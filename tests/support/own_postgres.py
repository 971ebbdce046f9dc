"""A PostgreSQL for one test file alone, which its tests may freeze or reconfigure."""

import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.loopback.process import ROOT

_REPORT = 'echo "$TEST_POSTGRES_URL"; echo "${TEST_PGBOUNCER_URL-}"; read -r _ || true'


class OwnPostgres:
    def __init__(self, url, pooled_url):
        import psycopg

        self.url, self.pooled_url = url, pooled_url
        with psycopg.connect(url) as connection:
            self.folder = Path(connection.execute("SHOW data_directory").fetchone()[0])
        self._main = psutil.Process(int((self.folder / "postmaster.pid").read_text().split()[0]))

    @contextmanager
    def frozen(self):
        self._main.suspend()
        processes = [self._main, *self._main.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()


@contextmanager
def own_postgres():
    if not os.environ.get("TEST_POSTGRES_URL"):
        pytest.skip("needs PostgreSQL: run .ci/with-postgres ./run test")
    command = [ROOT / ".ci/with-postgres", "sh", "-c", _REPORT]
    # The script cleans up when its input is closed.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        yield OwnPostgres(run.stdout.readline().strip(), run.stdout.readline().strip())
