import pytest

from data.store import open_store
from solitaire.service.context import Service
from tests.support.dailies import MONDAY_NOON
from tests.support.web import serving


@pytest.fixture
async def site(sqlite_url, workers, caplog):
    async with (
        open_store(sqlite_url, exclusive=True) as store,
        serving(Service(store, workers, lambda: MONDAY_NOON)) as site,
    ):
        yield site
    assert not [one for one in caplog.get_records("call") if one.levelname == "ERROR"]
