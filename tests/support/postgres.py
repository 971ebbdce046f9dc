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
    await execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(scheme="postgresql", path=f"/{name}").geturl()
    finally:
        # FORCE, because a killed bot may have left connections.
        await execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def through_pgbouncer(url):
    """The same database, through the PgBouncer in transaction mode that stands before it."""
    if not (pooler := os.environ.get("TEST_PGBOUNCER_URL")):
        if os.environ.get("REQUIRE_PGBOUNCER"):
            pytest.fail("REQUIRE_PGBOUNCER is set, but TEST_PGBOUNCER_URL is not")
        pytest.skip("needs PgBouncer: install it, and run .ci/with-postgres ./run test")
    return urlsplit(url)._replace(netloc=urlsplit(pooler).netloc).geturl()


async def connect(url):
    import psycopg  # an extra, which only those who have a server need

    return await psycopg.AsyncConnection.connect(url, autocommit=True)


async def execute(url, statement):
    """Returns the rows, if the statement gives any."""
    async with await connect(url) as connection:
        cursor = await connection.execute(statement)
        return await cursor.fetchall() if cursor.description else None
