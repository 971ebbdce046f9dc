"""`python -m tests.loopback.launch URL MODULE:FUNCTION [ARGS]` calls `FUNCTION([ARGS])`,
with discord.py pointed at the loopback Discord and every other address refused.
"""

import importlib
import ipaddress
import sys

from tests.support import luck

READY_LINE = "loopback: the bot is ready"


class NotLoopback(RuntimeError):
    """Not an `OSError`, which a client would take for a network fault and retry."""


def refuse_outside(event, args):
    """An audit hook. A Unix socket's address is a path, and is on this machine."""
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        host = args[1][0] if isinstance(args[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = args[0]
    elif event == "socket.getnameinfo":
        host = args[0][0]
    else:
        return
    if host is not None and not _is_loopback(host.decode() if isinstance(host, bytes) else host):
        raise NotLoopback(f"{event} for {host!r} is refused: only loopback is allowed")


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _point_discord_at(url):
    import aiohttp
    import discord
    import yarl

    discord.http.Route.BASE = f"{url}/api/v10"
    discord.asset.Asset.BASE = f"{url}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway"
    # uvloop and aiodns look names up and connect in C, past the audit hook.
    connect = aiohttp.TCPConnector.connect

    async def connect_on_loopback(connector, request, *args, **options):
        refuse_outside("socket.connect", (None, (request.url.host, request.url.port)))
        return await connect(connector, request, *args, **options)

    aiohttp.TCPConnector.connect = connect_on_loopback
    create_client = discord.Client.__init__

    # discord.py waits 5 s between shards and 2 s for late guilds, which would only slow tests.
    async def identify_at_once(client, shard_id, *, initial=False):
        return

    def create_impatient_client(client, **options):
        create_client(client, **options | {"guild_ready_timeout": 0.1})
        own_handler = getattr(client, "on_ready", None)

        @client.event
        async def on_ready():
            if own_handler:
                await own_handler()
            print(READY_LINE, file=sys.stderr, flush=True)

    discord.Client.before_identify_hook = identify_at_once
    discord.Client.__init__ = create_impatient_client


def main(url, target, *args):
    _point_discord_at(url)
    luck.as_a_child()
    module, _, function = target.partition(":")
    return getattr(importlib.import_module(module), function)(list(args))


# multiprocessing imports this file again in each worker, as `__mp_main__`.
if __name__ in ("__main__", "__mp_main__"):
    sys.addaudithook(refuse_outside)
if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
