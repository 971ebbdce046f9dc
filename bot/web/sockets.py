"""The table's sockets: how many there may be, and their way to a sign-in."""

import asyncio
import logging

from aiohttp import WSCloseCode, web

from bot.web import protocol
from bot.web.attendance import Attendance
from bot.web.line import ClosedError, Line
from bot.web.lobby.page import Lobby
from bot.web.protocol import Hello
from bot.web.sitting import Sitting
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.players import sign_ins

log = logging.getLogger(__name__)

SOCKETS = 4000
STRANGERS = 200  # sockets that have yet to say hello
HELLO_SECONDS = 5.0


class Sockets:
    def __init__(self, service: Service, attendance: Attendance, connections: int) -> None:
        """Some of the `connections` are left for the page, which can then say that it waits."""
        self._service, self._most = service, min(SOCKETS, connections * 9 // 10)
        self._attendance, self._lobby = attendance, Lobby(service)
        self._open: set[Line] = set()
        self._strangers: list[Line] = []

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if len(self._open) >= self._most:
            raise web.HTTPServiceUnavailable(text="The table is full")
        line = Line(request)
        response = await line.open()
        self._open.add(line)
        try:
            await self._serve(line)
        except ClosedError:
            pass
        except StoreUnavailableError as error:
            log.warning("The database is unavailable at the table: %s", error)
            await line.close(WSCloseCode.TRY_AGAIN_LATER)
        finally:
            self._open.remove(line)
        return response

    async def close_all(self, _app: web.Application) -> None:
        await asyncio.gather(*(line.close(WSCloseCode.SERVICE_RESTART) for line in self._open))

    async def _serve(self, line: Line) -> None:
        hello = await self._hello(line)
        if (sign_in := await sign_ins.session_of(self._service, hello.session)) is None:
            await line.close(protocol.SIGNED_OUT)
            return
        await sign_ins.renew(self._service, hello.session)
        async with self._attendance.of(line, hello.session, sign_in):
            sitting = Sitting(self._service, line, self._lobby, hello.session, sign_in)
            await sitting.run(hello.language)

    async def _hello(self, line: Line) -> Hello:
        def spend() -> None:
            throttle.spend(limits.TABLE_MESSAGES, 0, self._service.monotonic())

        throttle = limits.Throttle()  # of its own, as it has no player yet
        self._strangers.append(line)
        try:
            if len(self._strangers) > STRANGERS:
                await self._strangers.pop(0).close(WSCloseCode.TRY_AGAIN_LATER)
            first = await asyncio.wait_for(line.receive(spend), HELLO_SECONDS)
        except TimeoutError:
            await line.close(WSCloseCode.TRY_AGAIN_LATER, "say hello first")
            raise ClosedError from None
        finally:
            if line in self._strangers:
                self._strangers.remove(line)
        return first if isinstance(first, Hello) else Hello(type="hello", session="")
