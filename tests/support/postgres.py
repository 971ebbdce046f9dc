"""Scratch databases on the PostgreSQL server that `.ci/with-postgres` starts."""

import os
import uuid
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest


@asynccontextmanager
async def scratch_database():
    """Yields the `postgresql://` URL of a new, empty database, and drops it afterwards."""
    server_url = os.environ.get("TEST_POSTGRES_URL")
    if not server_url:
        if os.environ.get("REQUIRE_POSTGRES"):
            pytest.fail("REQUIRE_POSTGRES is set, but TEST_POSTGRES_URL is not")
        pytest.skip("needs PostgreSQL: run .ci/with-postgres ./run test")
    name = f"test_{uuid.uuid4().hex}"
    await _execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(scheme="postgresql", path=f"/{name}").geturl()
    finally:
        # FORCE, because a killed bot may have left connections.
        await _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


async def _execute(url, statement):
    import asyncpg  # an extra, which only those who have a server need

    connection = await asyncpg.connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
