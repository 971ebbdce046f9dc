import pytest

from solitaire.service.context import Workers
from tests.bot.club import open_club


@pytest.fixture(scope="session")
def workers():
    workers = Workers()
    yield workers
    workers.close()


@pytest.fixture
async def club(tmp_path, workers):
    async with open_club(f"sqlite:///{tmp_path / 'club.sqlite3'}", workers) as club:
        yield club
