"""A port's connections: only so many, and none that waits for ever on the other end.

aiohttp has neither limit, and sees a connection only once a request's head has come.
"""

import asyncio
from collections.abc import Callable
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

REQUEST_SECONDS = 20.0  # to take the last answer and send the whole of the next request
UNREADABLE = (HttpProcessingError, web.RequestPayloadError)


class Connections:
    def __init__(self, most: int) -> None:
        self._most = most
        self._open: set[asyncio.Transport] = set()
        # Those that no handler is busy with, the longest waiting first.
        self._waiting: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def around(self, server: web.Server) -> Callable[[], asyncio.Protocol]:
        return lambda: _Counted(self, server())

    @web.middleware
    async def whole_requests(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A handler gets a request only with all of its body, and may then take its time."""
        try:
            await request.read()
        except (*UNREADABLE, OSError):
            raise web.HTTPBadRequest(text="The request's body is broken") from None
        transport = request.transport
        self._stop_waiting(transport)
        try:
            return await handler(request)
        finally:
            if transport in self._open:
                self._wait_for(transport)

    def admit(self, transport: asyncio.Transport) -> None:
        """If there is no room, the longest waiting gives way, which may be this one."""
        self._open.add(transport)
        self._wait_for(transport)
        if len(self._open) > self._most:
            self._drop(next(iter(self._waiting)))

    def forget(self, transport: asyncio.Transport) -> None:
        self._open.discard(transport)
        self._stop_waiting(transport)

    def _wait_for(self, transport: asyncio.Transport) -> None:
        loop = asyncio.get_running_loop()
        self._waiting[transport] = loop.call_later(REQUEST_SECONDS, self._drop, transport)

    def _stop_waiting(self, transport: asyncio.Transport | None) -> None:
        if transport in self._waiting:
            self._waiting.pop(transport).cancel()

    def _drop(self, transport: asyncio.Transport) -> None:
        self.forget(transport)
        transport.abort()  # `close` would wait until what is unsent has been read


class _Counted(asyncio.Protocol):
    """Passes everything on to aiohttp."""

    def __init__(self, connections: Connections, inner: asyncio.Protocol) -> None:
        self._connections, self._inner = connections, inner

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._inner.connection_made(transport)
        self._connections.admit(self._transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.forget(self._transport)
        self._inner.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
