"""Who is signed in at this process's table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from bot.web import protocol
from bot.web.line import Line
from bot.web.presence import Presence
from bot.web.upkeep import Upkeep
from solitaire.service.context import Service
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.players import sign_ins
from solitaire.service.players.model import SignIn

SOCKETS_OF_A_PLAYER = 4
RECHECK_SECONDS = 2.0  # between looks at whether the sessions still hold


class Attendance:
    def __init__(self, service: Service) -> None:
        self._service, self._presence = service, Presence(service)
        self._seated: dict[Line, tuple[int, str]] = {}  # player and session, the oldest first

    @asynccontextmanager
    async def of(self, line: Line, session: str, sign_in: SignIn) -> AsyncIterator[None]:
        self._seated[line], upkeep = (sign_in.player.id, session), Upkeep(line)
        own = [one for one, (player, _) in self._seated.items() if player == sign_in.player.id]
        if sign_in.guild_id or sign_in.activity:
            upkeep.keep(self._presence.keep(line, sign_in))
        try:
            # The oldest gives way: it is most likely a phone's line that died without a word.
            if len(own) > SOCKETS_OF_A_PLAYER:
                del self._seated[own[0]]
                await own[0].close(protocol.REPLACED)
            yield
        finally:
            self._seated.pop(line, None)
            await upkeep.stop()

    async def while_the_app_runs(self, _app: web.Application) -> AsyncIterator[None]:
        jobs = self._keep_checking(), self._presence.keep_reporting()
        tasks = [asyncio.create_task(job) for job in jobs]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    async def _keep_checking(self) -> None:
        """One query for all. A sign-in can end in any process, or with the time."""
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            if sessions := {line: session for line, (_, session) in self._seated.items()}:
                with suppress(StoreUnavailableError):
                    ended = await sign_ins.ended_among(self._service, sessions.values())
                    lines = [line for line, session in sessions.items() if session in ended]
                    await asyncio.gather(*(line.close(protocol.SIGNED_OUT) for line in lines))
