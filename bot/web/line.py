"""One WebSocket. Nothing waits for its reader, and nothing piles up for it."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
from aiohttp import WSMsgType, web
from pydantic import ValidationError

from bot.web.protocol import MALFORMED, MAX_MESSAGE_BYTES, MESSAGE, TOO_MANY, Message
from solitaire.service.errors import RefusedError

BACKLOG = 128 * 1024  # bytes that may wait for a reader, beyond what the system takes
_CLOSE_SECONDS = 5
_HEARTBEAT = 25  # seconds; also keeps proxies from closing a quiet line
_SILENCE = 60  # seconds with no whole frame, not even the heartbeat's answer
_FRAMES = (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG)


class ClosedError(Exception):
    """The line is gone, or has been closed with its reason."""


class Line:
    def __init__(self, request: web.Request) -> None:
        self._request = request
        self._socket = web.WebSocketResponse(
            timeout=1,
            heartbeat=_HEARTBEAT,
            receive_timeout=_SILENCE,
            autoping=False,  # or pings would be answered past the rate and the backlog
            compress=False,
            max_msg_size=MAX_MESSAGE_BYTES + 1,  # the first size that aiohttp refuses
            writer_limit=sys.maxsize,  # so that `send` never waits
        )

    async def open(self) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        return self._socket

    async def receive(self, spend: Callable[[], None]) -> Message:
        """`spend` is called for each frame, and refuses when there are too many."""
        try:
            while (frame := await self._socket.receive()).type in _FRAMES:
                spend()
                if frame.type is WSMsgType.PING:
                    await self._send(bytes(frame.data), WSMsgType.PONG)
                elif frame.type is not WSMsgType.PONG:
                    return MESSAGE.validate_json(frame.data)
        except ValidationError as error:
            await self.close(MALFORMED, error.errors()[0]["type"])
        except RefusedError:
            await self.close(TOO_MANY, "too many messages")
        except TimeoutError:
            self._drop()
        raise ClosedError

    async def send(self, message: dict[str, Any]) -> None:
        await self._send(orjson.dumps(message), WSMsgType.TEXT)

    async def _send(self, data: bytes, kind: WSMsgType) -> None:
        transport = self._request.transport
        if transport and transport.get_write_buffer_size() <= BACKLOG:
            with suppress(OSError):
                return await self._socket.send_frame(data, kind)
        self._drop()
        raise ClosedError

    async def close(self, code: int, reason: str = "") -> None:
        with suppress(OSError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._socket.close(code=code, message=reason.encode())
                return
        self._drop()

    def _drop(self) -> None:
        if transport := self._request.transport:
            transport.abort()
