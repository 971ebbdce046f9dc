"""compose.yaml as Compose reads it, and its Caddy for real, with Pebble as the authority.

All of it stays on loopback. These skip without their programs, unless REQUIRE_CADDY is set.
"""

import asyncio
import json
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import AsyncExitStack, ExitStack, contextmanager

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.host.settings import settings_of
from bot.host.table import serve_table
from bot.host.table_check import visit_table
from data.store import open_store
from solitaire.service.context import Service
from tests.loopback.process import ROOT
from tests.support.certificates import self_signed

pytestmark = pytest.mark.slow

_ON_LOOPBACK = """{{
	admin off
	default_bind 127.0.0.1
	http_port {http}
	https_port {https}
	ocsp_stapling off
	skip_install_trust
	cert_issuer acme {{
		dir {directory}
		test_dir {directory}
		trusted_roots {trusted}
	}}
}}
"""


def need(*programs):
    if not all(map(shutil.which, programs)) and not os.environ.get("REQUIRE_CADDY"):
        pytest.skip(f"needs {', '.join(programs)}")


def test_compose_reads_the_file_with_and_without_postgresql(tmp_path):
    need("docker-compose")
    shutil.copy(ROOT / "compose.yaml", tmp_path)

    def config(*lines):
        (tmp_path / ".env").write_text("\n".join([(ROOT / ".env.example").read_text(), *lines]))
        command, env = ["docker-compose", "config", "--format=json"], {"PATH": os.environ["PATH"]}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        return done.stderr or json.loads(done.stdout)["services"]

    assert "put the address of the table in .env" in config()
    plain = config(url := "TABLE_URL=cards.example.org", "TABLE_PORT=9000")
    assert plain.keys() == {"bot", "caddy"} and "ports" not in plain["bot"]
    assert plain["bot"]["environment"]["TABLE_PORT"] == "8080"
    assert plain["caddy"]["environment"] == {"TABLE_URL": "cards.example.org"}
    assert plain["caddy"]["command"] == ["sh", "/etc/caddy/start.sh"]
    recipe = (ROOT / "docs/hosting.md").read_text("utf-8").partition("COMPOSE_PROFILES")
    both = config(url, "".join(recipe[1:]).partition("```")[0])
    password = both["postgres"]["environment"]["POSTGRES_PASSWORD"]
    assert (
        password and f"solitaire:{password}@postgres" in both["bot"]["environment"]["DATABASE_URL"]
    )
    assert {one["restart"] for one in both.values()} == {"unless-stopped"}


@contextmanager
def running(folder, name, *command, **env):
    with (folder / f"{name}.log").open("w") as log:
        env |= {"PATH": os.environ["PATH"], "HOME": str(folder)}
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
    try:
        yield
    finally:
        process.kill()
        process.wait()
        print((folder / f"{name}.log").read_text())


async def until_logged(folder, name, text):
    async with asyncio.timeout(60):
        while text not in (folder / f"{name}.log").read_text():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


class Loopback(aiohttp.ThreadedResolver):
    async def resolve(self, host, port=0, family=socket.AF_INET):
        return await super().resolve("127.0.0.1", port, family)


def start_pebble(stack, folder, acme, roots, http, https):
    """Returns the certificate of Pebble's own pages. Its DNS gives 127.0.0.1 for every name."""
    certificate, key = self_signed(folder)
    config = {
        "listenAddress": f"127.0.0.1:{acme}",
        "managementListenAddress": f"127.0.0.1:{roots}",
        "certificate": str(certificate),
        "privateKey": str(key),
        "httpPort": http,
        "tlsPort": https,
    }
    (folder / "pebble.json").write_text(json.dumps({"pebble": config}))
    dns = f"127.0.0.1:{unused_port()}"
    options = f"-dns01={dns} -management=127.0.0.1:0 -defaultIPv6= -http01= -https01= -tlsalpn01="
    stack.enter_context(running(folder, "dns", "pebble-challtestsrv", *options.split()))
    command = ("pebble", "-config", folder / "pebble.json", "-dnsserver", dns)
    calm = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
    stack.enter_context(running(folder, "pebble", *command, **calm))
    return certificate


def start_caddy(stack, folder, settings, **where):
    copy = shutil.copytree(ROOT / "deploy/caddy", folder / "caddy")
    (copy / "Caddyfile").write_text(_ON_LOOPBACK.format(**where) + (copy / "Caddyfile").read_text())
    env = {"TABLE_URL": settings.table_url, "BOT_ADDRESS": f"127.0.0.1:{settings.table_port}"}
    # Go uses a proxy for all but loopback, so a request for anywhere else would end here.
    env |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), f"http://127.0.0.1:{unused_port()}")
    stack.enter_context(running(folder, "caddy", "sh", copy / "start.sh", **env))


async def test_caddy_gets_a_certificate_and_carries_the_table(tmp_path, sqlite_url, workers):
    need("caddy", "pebble", "pebble-challtestsrv")
    acme, roots, http, https, port = (unused_port() for _ in range(5))
    url = f"cards.test:{https}/cards"
    settings = settings_of({"discord_token": "a.b.c", "table_url": url, "table_port": str(port)})
    async with AsyncExitStack() as stack:
        programs = stack.enter_context(ExitStack())
        trusted = start_pebble(programs, tmp_path, acme, roots, http, https)
        store = await stack.enter_async_context(open_store(sqlite_url))
        await stack.enter_async_context(serve_table(Service(store, workers), settings))
        await until_logged(tmp_path, "pebble", "ACME directory available")
        where = {"http": http, "https": https, "directory": f"https://127.0.0.1:{acme}/dir"}
        start_caddy(programs, tmp_path, settings, trusted=trusted, **where)
        await until_logged(tmp_path, "caddy", "certificate obtained successfully")

        context = ssl.create_default_context(cafile=trusted)
        connector = aiohttp.TCPConnector(ssl=context, resolver=Loopback())
        client = await stack.enter_async_context(aiohttp.ClientSession(connector=connector))
        root = await (await client.get(f"https://127.0.0.1:{roots}/roots/0")).text()
        context.load_verify_locations(cadata=root)
        async with asyncio.timeout(30):  # Caddy logs the certificate just before it serves it
            while len(found := [one async for one in visit_table(settings, client)]) == 1:
                assert "no certificate yet" in found[0].cure
        assert [one.cure for one in found] == [None] * 6
