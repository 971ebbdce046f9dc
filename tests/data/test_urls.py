"""PostgreSQL URLs as providers hand them out, and as hosts write them."""

import os
import uuid
from urllib.parse import quote, urlsplit

import pytest
from sqlalchemy import text

from data.store import open_store
from data.url import DatabaseError, address_of, describe
from tests.support.certificates import self_signed
from tests.support.own_postgres import own_postgres
from tests.support.postgres import execute
from tests.support.waiting import eventually

pytest.importorskip("psycopg")

ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


async def answer(url, query="SELECT 1"):
    async with open_store(url) as store, store.read() as tables:
        return await tables.connection.scalar(text(query))


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("a:1,[::1]:2/games", {"host": "a,::1", "port": "1,2", "dbname": "games"}),
        ("%2Fsockets/games", {"host": "/sockets", "dbname": "games"}),
        ("/?host=/sockets&dbname=games", {"host": "/sockets", "dbname": "games"}),
        ("me@server:pw@db", {"user": "me@server", "host": "db"}),
        ("db:1/g?user=me@server", {"user": "me@server", "host": "db", "port": "1", "dbname": "g"}),
        ("db?ssl=verify_full", {"host": "db", "sslmode": "verify-full"}),
        ("db?ssl=true&sslmode=", {"host": "db", "sslmode": "require"}),
        ("db?sslmode=verify-full&ssl=true", {"host": "db", "sslmode": "verify-full"}),
    ],
)
def test_what_a_url_means(address, expected):
    assert address_of(f"postgresql://{address}").query == expected


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("bot:hunter2@db/games?sslaccept=strict", "parameter sslaccept, which libpq does not know"),
        ("bot:hunter2@db/games?direct_tls=true", "parameter direct_tls, which libpq does not"),
        ("bot:hunter2@db/games?sslmode=requier", "sslmode that is none of"),
        ("bot:hunter2@db/games?schema=bot", "options=-csearch_path"),
        ("bot:x@hunter2/y@db/games", "write @ as %40"),
        ("bot:x@y?hunter2@db/games", "write @ as %40"),
        ("db/games?password=x&hunter2", "NAME=VALUE"),
        ("bot:hunter2@[::1/games", "host or port"),
    ],
)
def test_what_cannot_be_honoured_is_refused_without_the_password(address, cause):
    with pytest.raises(DatabaseError, match=cause) as refusal:
        address_of(f"postgres://{address}")
    assert "hunter2" not in str(refusal.value)


async def test_providers_parameters_are_honoured(postgres_url):
    rest = postgres_url.partition("://")[2]
    for url in (
        f"postgres://{rest}?sslmode=prefer&channel_binding=prefer",
        f"postgresql://{rest}?pgbouncer=true&connection_limit=1&schema=public&connect_timeout=15",
        f"postgresql://{rest}?ssl=prefer&prepared_statement_cache_size=0",
        f"postgresql://{rest}?target_session_attrs=read-write&keepalives_idle=30",
        postgres_url.replace("127.0.0.1:", "/?port=").replace("/test_", "&dbname=test_"),
    ):
        assert await answer(url) == 1
    assert await answer(f"{postgres_url}?options=-c%20work_mem%3D7MB", "SHOW work_mem") == "7MB"
    assert await answer(f"{postgres_url}?application_name=mine", "SHOW application_name") == "mine"


@pytest.mark.parametrize(
    "demand", ["ssl=require", "sslmode=verify-full", "channel_binding=require"]
)
async def test_a_demand_for_security_is_never_dropped(postgres_url, demand):
    with pytest.raises(DatabaseError, match=r"SSL|channel binding") as refusal:
        await answer(f"{postgres_url}?{demand}")
    assert "\n" not in str(refusal.value)
    assert urlsplit(postgres_url).password not in str(refusal.value)


async def test_a_password_may_hold_any_character(postgres_url):
    role, place = f"role_{uuid.uuid4().hex}", postgres_url.partition("@")[2]
    password = "p/a?s#s w:ö[r]d+%zz&$\\@x"
    await execute(postgres_url, f"CREATE ROLE {role} SUPERUSER LOGIN PASSWORD '{password}'")
    for typed in (password, quote(password, safe="")):
        url = f"postgresql://{role}:{typed}@{place}"
        assert await answer(url, "SELECT current_user") == role
        assert describe(address_of(url)) == f"postgresql://{role}@{place}"


@pytest.mark.slow
async def test_certificates_are_checked(postgres_url, tmp_path, monkeypatch):
    stranger, _ = self_signed(tmp_path, "stranger")
    with own_postgres() as server:
        certificate, key = self_signed(server.folder)
        for file in (certificate, key):
            os.chown(file, server.folder.stat().st_uid, -1)
        await execute(server.url, "ALTER SYSTEM SET ssl = on")
        await execute(server.url, "SELECT pg_reload_conf()")
        await eventually(lambda: answer(server.url, ENCRYPTED))

        strict = f"{server.url}?sslmode=verify-full&channel_binding=require&sslrootcert="
        assert await answer(f"{strict}{certificate}", ENCRYPTED)
        assert await answer(f"{server.url}?ssl=require", ENCRYPTED)
        with pytest.raises(DatabaseError, match="certificate verify failed"):
            await answer(f"{strict}{stranger}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert await answer(f"{strict}system", ENCRYPTED)
