"""Putting a web application on a port: the table's, the health check's or the demo's."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from aiohttp import web

from bot.web.connections import UNREADABLE, Connections

log = logging.getLogger(__name__)
# Anyone can send what is not HTTP. They get a 400, and the host's log gets no traceback.
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], UNREADABLE)))

CONNECTIONS = 64


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, *, grace: float = 1, most: int = CONNECTIONS
) -> AsyncIterator[int]:
    """Yields the port, which takes `most` connections at once.

    On the way out, requests get `grace` seconds to finish.
    """
    connections = Connections(most)
    app.middlewares.insert(0, connections.whole_requests)
    # No page of ours compresses what it sends.
    runner = web.AppRunner(
        app, access_log=None, logger=log, shutdown_timeout=grace, auto_decompress=False
    )
    await runner.setup()
    try:
        assert runner.server
        accept, loop = connections.around(runner.server), asyncio.get_running_loop()
        with closing(await loop.create_server(accept, host, port, backlog=1024)) as server:
            yield server.sockets[0].getsockname()[1]
    finally:
        await runner.cleanup()
