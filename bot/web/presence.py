"""Telling the store who is at this process's table, of those who are to be seen there."""

import asyncio
import secrets
from contextlib import suppress

from bot.web.line import Line
from bot.web.upkeep import uncut
from solitaire.service import topics
from solitaire.service.context import Service
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.meeting import presence
from solitaire.service.meeting.port import Present
from solitaire.service.players.model import SignIn
from solitaire.service.players.preferences import preferences_of
from solitaire.service.watching import watching

_PAUSE = 0.5  # seconds between two reports, so that a crowd's comings and goings share a commit


class Presence:
    def __init__(self, service: Service) -> None:
        self._service, self._process = service, secrets.randbits(62)
        self._at: dict[Line, Present | None] = {}
        self._reported: set[Present] = set()
        self._changed = asyncio.Event()

    async def keep(self, line: Line, sign_in: SignIn) -> None:
        """For as long as the socket is open."""
        player, guild_id = sign_in.player, sign_in.guild_id
        try:
            with watching(self._service, topics.player(player.id)) as changes:
                async for _ in changes:
                    wishes = await uncut(preferences_of(self._service, player.id))
                    listed = bool(guild_id) and wishes.listed
                    one = Present(guild_id, player.id, player.name, listed, sign_in.activity)
                    self._at[line] = one if one.topics else None
                    self._changed.set()
        finally:
            self._at.pop(line, None)
            self._changed.set()

    async def keep_reporting(self) -> None:
        loop, renew_at = asyncio.get_running_loop(), 0.0
        try:
            while True:
                # While anyone is here: a report also clears away those of a process that has died.
                is_due = bool(self._at) and loop.time() >= renew_at
                if is_due or self._people() != self._reported:
                    await uncut(self._report())
                    renew_at = loop.time() + presence.RENEW
                await asyncio.sleep(_PAUSE)
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(renew_at if self._at else None):
                        await self._changed.wait()
                self._changed.clear()
        finally:
            self._at.clear()
            if self._reported:
                await self._report()

    def _people(self) -> set[Present]:
        """A player once for each server. A socket in an Activity says more than one outside."""
        found = sorted(filter(None, self._at.values()), key=lambda one: bool(one.activity))
        return set({one[:2]: one for one in found}.values())

    async def _report(self) -> None:
        people = self._people()
        with suppress(StoreUnavailableError):
            await presence.report(self._service, self._process, people)
            self._reported = people
