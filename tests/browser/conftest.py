import os

import pytest

from data.store import open_store
from solitaire.service.context import Service
from tests.support.dailies import MONDAY_NOON
from tests.support.demo import CHROMIUM, chromium
from tests.support.sitting import Room
from tests.support.web import serving


@pytest.fixture
async def room(sqlite_url, workers):
    if not (CHROMIUM or os.environ.get("REQUIRE_CHROMIUM")):
        pytest.skip("Chromium is not installed")
    async with open_store(sqlite_url, exclusive=True) as store:
        service = Service(store, workers, lambda: MONDAY_NOON)
        async with serving(service) as site, chromium() as browser:
            room = Room(site, browser)
            yield room
            assert not [error for table in room.tables for error in table.errors]
