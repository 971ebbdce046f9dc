"""Keeping one socket's page up to date with the game that it has open."""

import asyncio
import logging
from contextlib import aclosing, suppress

from aiohttp import WSCloseCode

from bot.web.line import ClosedError, Line
from bot.web.views import Json, texts, view_message
from render.text import results
from solitaire.service.context import Service
from solitaire.service.errors import (
    BusyError,
    RefusedError,
    StoreUnavailableError,
    WorkerFailedError,
)
from solitaire.service.games import legs, views
from solitaire.service.games.views import GameView

log = logging.getLogger(__name__)


class Screen:
    def __init__(self, service: Service, line: Line, viewer: int) -> None:
        self._service, self._line, self._viewer = service, line, viewer
        self._seen: GameView | None = None
        self._watching: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()  # a command's view and the watcher's must not cross

    async def open(self, game_id: int) -> None:
        view = await views.view(self._service, self._viewer, game_id)
        await self.close()
        await self._send(view)
        self._watching = asyncio.create_task(self._watch(game_id))

    async def close(self) -> None:
        watching, self._watching, self._seen = self._watching, None, None
        if watching:
            watching.cancel()
            await asyncio.wait([watching])

    async def show(self, view: GameView) -> None:
        """If it is of the open game, and newer than what the page has."""
        async with self._turn:
            if self._seen and self._seen.id == view.id and self._seen.revision < view.revision:
                await self._send(view)

    async def _watch(self, game_id: int) -> None:
        try:
            async with aclosing(views.watch(self._service, self._viewer, game_id, -1)) as stream:
                async for view in stream:
                    await self.show(view)
        except ClosedError:
            pass
        except Exception as error:
            if not isinstance(error, RefusedError | StoreUnavailableError):
                log.exception("Unexpected error in watching game %s", game_id)
            # The page opens its game again, and is then told why it can't.
            await self._line.close(WSCloseCode.TRY_AGAIN_LATER)

    async def _send(self, view: GameView) -> None:
        before = self._seen
        message = await self._message(view, before)
        if before and view.first_leg and not before.first_leg:
            leg = await legs.first_leg(self._service, view)
            assert leg.outcome is not None
            message["leg_result"] = texts(results.leg_lines(leg, leg.outcome))
        await self._line.send(message)
        self._seen = view

    async def _message(self, view: GameView, before: GameView | None) -> Json:
        offer = await self._offer(view)
        if view.mode.has_rivals or not view.position.layout.stock_seen:
            return view_message(view, before, offer)
        # Only now can a game be called stuck, and the proof of that can be slow.
        with suppress(BusyError, WorkerFailedError):
            return await self._service.workers.quick.run(view_message, view, before, offer)
        return await asyncio.to_thread(view_message, view, before, offer)

    async def _offer(self, view: GameView) -> GameView | None:
        """A rematch that waits for this viewer's answer."""
        if view.rematch_id and view.seat is not None:
            with suppress(RefusedError):
                offer = await views.view(self._service, self._viewer, view.rematch_id)
                return offer if offer.status == "invited" and not offer.is_challenger else None
        return None
