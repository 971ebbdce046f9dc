"""Keeping one socket's page up to date with the game that it has open."""

import asyncio
from collections.abc import Coroutine
from contextlib import aclosing, suppress
from typing import Any

from bot.web import onlooking, races
from bot.web.line import Line
from bot.web.protocol import Json
from bot.web.upkeep import Upkeep
from bot.web.views import end_of_leg, reaction_messages, view_message
from solitaire.service import topics
from solitaire.service.context import Service
from solitaire.service.dailies.attempts import with_place_of_now
from solitaire.service.errors import BusyError, Refusal, RefusedError, WorkerFailedError
from solitaire.service.games import views
from solitaire.service.games.execute import take_up
from solitaire.service.games.views import GameView
from solitaire.service.matches import history, legs
from solitaire.service.players.model import Player
from solitaire.service.races.kind import InRace
from solitaire.service.races.onlookers import race_to_follow, shared_game
from solitaire.service.races.views import RaceView, own_race, race_view
from solitaire.service.servers import membership
from solitaire.service.watching import watching

_ON_OFFER = ("invited", "running")


class Screen:
    def __init__(self, service: Service, line: Line, player: Player) -> None:
        self._service, self._line, self._player, self._viewer = service, line, player, player.id
        self._seen: GameView | None = None
        self._offer_id: int | None = None  # of the rematch that is being followed
        self._was_on = False  # that rematch, when the page was last told
        self._upkeep = Upkeep(line)
        self._keep = self._upkeep.keep
        self._turn = asyncio.Lock()  # a command's view and the watcher's must not cross

    async def open(self, game_id: int) -> None:
        """Or a race's id, which leads to the player's game in it, now or once there is one."""
        try:
            view = await views.view(self._service, self._viewer, game_id)
        except RefusedError as refusal:
            if refusal.reason.code != Refusal.NO_SUCH_GAME or not await self._open_race(game_id):
                raise
        else:
            if view.seat is None:
                await membership.check_game(self._service, self._viewer, game_id)
            await self.close()
            await self._sit_down(view)

    async def _open_race(self, race_id: int) -> bool:
        try:
            race = await race_to_follow(self._service, self._viewer, race_id)
        except RefusedError:
            return False
        await self.close()
        if race.placing_of(self._viewer) is None:
            await self._look_on(race)
        elif await self._show_room(race):
            self._keep(self._wait_for_the_start(race))
        return True

    async def _look_on(self, race: RaceView) -> None:
        if game_id := shared_game(race):
            await self._sit_down(await views.view(self._service, self._viewer, game_id))
        else:
            await self._line.send(races.room_message(race, self._viewer))
            self._keep(onlooking.follow_from_outside(self._service, self._line, self._viewer, race))

    async def _show_room(self, race: RaceView) -> bool:
        """True if it is still worth waiting there."""
        if game_id := race.games.get(self._viewer):
            await self._sit_down(await views.view(self._service, self._viewer, game_id))
        else:
            await self._line.send(races.room_message(race, self._viewer))
        return race.status == "open"

    async def _wait_for_the_start(self, shown: RaceView) -> None:
        with watching(self._service, topics.race(shown.id)) as changes:
            async for _ in changes:
                race = await own_race(self._service, self._viewer, shown.id)
                if race.revision != shown.revision and not await self._show_room(shown := race):
                    return

    async def _sit_down(self, view: GameView) -> None:
        if (racing := InRace.find(view)) and view.seat is None:
            race = await race_to_follow(self._service, self._viewer, racing.race_id)
            self._keep(onlooking.lead_to_the_next_race(self._service, self._line, race))
        elif racing and not racing.is_over:
            view = await take_up(self._service, self._player, view.id, "table")
        view = await with_place_of_now(self._service, view)
        async with self._turn:
            await self._send(view)
        self._keep(self._watch(view.id))
        if view.seat is None:
            self._keep(membership.until_gone(self._service, self._viewer, view.id))
        if racing and len(view.players) == 1:
            own = self._service, self._line, self._viewer
            self._keep(onlooking.follow_race(*own, racing.race_id, races.standings_message))

    async def close(self) -> None:
        self._seen = self._offer_id = None
        await self._upkeep.stop()

    async def give_way_to(self, showing: Coroutine[Any, Any, None]) -> None:
        """Something that is no game, until a game is opened."""
        await self.close()
        self._keep(showing)

    async def show(self, view: GameView) -> None:
        """If it is of the open game, and newer than what the page has."""
        async with self._turn:
            if self._seen and self._seen.id == view.id and self._seen.revision < view.revision:
                await self._send(view)

    async def _watch(self, game_id: int) -> None:
        async with aclosing(views.watch(self._service, self._viewer, game_id, -1)) as stream:
            async for view in stream:
                await self.show(view)

    async def _follow_the_offer(self, shown: GameView) -> None:
        """An answer to a rematch is written to that game, and not to the one that is open."""
        async with aclosing(views.watch(self._service, self._viewer, shown.id, -1)) as stream:
            async for offer in stream:
                async with self._turn:
                    if self._seen and offer.status != shown.status:
                        await self._send(self._seen)
                if (shown := offer).status not in _ON_OFFER:
                    return

    async def _send(self, view: GameView) -> None:
        before = self._seen
        offer = await self._offer(view)
        if offer and offer.id != self._offer_id:
            self._offer_id = offer.id
            self._keep(self._follow_the_offer(offer))
        is_new_deal = before is None or before.line.root != view.line.root
        if is_new_deal and (dealt := await history.as_dealt(self._service, view)):
            await self._send_view(dealt, offer)
        await self._send_view(view, offer)
        for reaction in reaction_messages(view, before):
            await self._line.send(reaction)
        is_on = offer is not None and offer.status == "running"
        if offer and is_on and before and view.seat is None and not self._was_on:
            await self._line.send(onlooking.onward_message(offer.id))
        self._was_on = is_on

    async def _send_view(self, view: GameView, offer: GameView | None) -> None:
        before = self._seen
        message = await self._message(view, before, offer)
        if before and (leg := await legs.leg_since(self._service, view, before)):
            message |= end_of_leg(leg, before, view)
        await self._line.send(message)
        self._seen = view

    async def _message(
        self, view: GameView, before: GameView | None, offer: GameView | None
    ) -> Json:
        is_out = view.seat is not None and view.status == "running" and not view.is_in_play
        if (racing := InRace.find(view)) and (is_out or view.status == "over"):
            race = await race_view(self._service, racing.race_id)
            return view_message(view, before, offer) | races.result_of(view, race)
        if len(view.players) > 1 or not view.position.layout.stock_seen:
            return view_message(view, before, offer)
        # Only now can a game be called stuck, and the proof of that can be slow.
        with suppress(BusyError, WorkerFailedError):
            return await self._service.workers.quick.run(view_message, view, before, offer)
        return await asyncio.to_thread(view_message, view, before, offer)

    async def _offer(self, view: GameView) -> GameView | None:
        """A rematch that waits for an answer, or is under way."""
        if view.kind.next_id:
            with suppress(RefusedError):
                offer = await views.view(self._service, self._viewer, view.kind.next_id)
                return offer if offer.status in _ON_OFFER else None
        return None
