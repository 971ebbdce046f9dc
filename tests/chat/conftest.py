import pytest

from tests.support.club import open_club


@pytest.fixture
async def club(sqlite_url, workers):
    async with open_club(sqlite_url, workers) as club:
        yield club
