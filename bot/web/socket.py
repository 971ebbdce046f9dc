"""The table's sockets: how many there may be, and who is at each."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import WSCloseCode, web

from bot.web import protocol
from bot.web.line import ClosedError, Line
from bot.web.protocol import Hello
from bot.web.sitting import Sitting
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import (
    StoreUnavailableError,
)
from solitaire.service.players import sign_ins

log = logging.getLogger(__name__)

SOCKETS = 4000
SOCKETS_OF_A_PLAYER = 4
STRANGERS = 200  # sockets that have yet to say hello
HELLO_SECONDS = 5.0
RECHECK_SECONDS = 2.0  # between looks at whether the sessions still hold


class Sockets:
    def __init__(self, service: Service, connections: int) -> None:
        """Some of the `connections` are left for the page, which can then say that it waits."""
        self._service, self._most = service, min(SOCKETS, connections * 9 // 10)
        self._sessions: dict[Line, str] = {}
        self._strangers: list[Line] = []
        self._of_player: dict[int, list[Line]] = {}
        self._count = 0

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if self._count >= self._most:
            raise web.HTTPServiceUnavailable(text="The table is full")
        line = Line(request)
        response = await line.open()
        self._count += 1
        try:
            await self._serve(line)
        except ClosedError:
            pass
        except StoreUnavailableError as error:
            log.warning("The database is unavailable at the table: %s", error)
            await line.close(WSCloseCode.TRY_AGAIN_LATER)
        finally:
            self._count -= 1
        return response

    async def close_all(self, _app: web.Application) -> None:
        lines = [*self._strangers, *(one for own in self._of_player.values() for one in own)]
        await asyncio.gather(*(line.close(WSCloseCode.SERVICE_RESTART) for line in lines))

    async def closing_the_signed_out(self, _app: web.Application) -> AsyncIterator[None]:
        """While the app runs. A sign-in can end in any process, and only the store knows."""
        checking = asyncio.create_task(self._keep_checking())
        yield
        checking.cancel()
        await asyncio.wait([checking])

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            if sessions := dict(self._sessions):
                with suppress(StoreUnavailableError):
                    ended = await sign_ins.ended_among(self._service, sessions.values())
                    lines = [line for line, session in sessions.items() if session in ended]
                    await asyncio.gather(*(line.close(protocol.SIGNED_OUT) for line in lines))

    async def _serve(self, line: Line) -> None:
        hello = await self._hello(line)
        if (sign_in := await sign_ins.session_of(self._service, hello.session)) is None:
            await line.close(protocol.SIGNED_OUT)
            return
        player_id = sign_in.player.id
        own = self._of_player.setdefault(player_id, [])
        own.append(line)
        self._sessions[line] = hello.session
        try:
            # The oldest gives way: it is most likely a phone's line that died without a word.
            if len(own) > SOCKETS_OF_A_PLAYER:
                await own.pop(0).close(protocol.REPLACED)
            await Sitting(self._service, line, hello.session, sign_in).run(hello.language)
        finally:
            del self._sessions[line]
            _leave(own, line)
            if not own and self._of_player.get(player_id) is own:
                del self._of_player[player_id]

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
            _leave(self._strangers, line)
        return first if isinstance(first, Hello) else Hello(type="hello", session="")


def _leave(lines: list[Line], line: Line) -> None:
    if line in lines:
        lines.remove(line)
