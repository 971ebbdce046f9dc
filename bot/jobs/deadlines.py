"""Waking games whose time has come, and telling their channels."""

import asyncio
import logging

import discord

from bot import channels, faults
from bot.boards import Boards
from bot.jobs.uptime import Uptime
from bot.pages import words
from bot.pages.page import Page
from solitaire.service import timeouts
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError, StoreUnavailableError
from solitaire.service.game import Game
from solitaire.service.timeouts import Errand

log = logging.getLogger(__name__)

_BATCH = 20
_AFTER_AN_ERROR = 600  # seconds, so that one broken game can't keep the others waiting


class Deadlines:
    def __init__(
        self, client: discord.Client, service: Service, boards: Boards, uptime: Uptime
    ) -> None:
        self._client, self._service, self._boards, self._uptime = client, service, boards, uptime

    async def run(self) -> bool:
        """One batch. True if there was anything to do."""
        async with self._service.store.read() as tables:
            due = await tables.games.due(self._uptime.steady, self._service.now(), _BATCH)
        woken = await asyncio.gather(*map(self._wake, due))
        return any(woken)

    async def _wake(self, game_id: int) -> bool:
        try:
            async with self._boards.lock(game_id):
                if errand := await timeouts.wake(self._service, game_id):
                    await self._deliver(errand)
        except (StoreUnavailableError, RefusedError) as error:
            log.warning("Game %s has to wait: %s", game_id, error)
            return False
        except Exception:
            log.exception("Unexpected error on waking game %s", game_id)
            async with self._service.store.write() as tables:
                await tables.games.postpone(game_id, self._service.now() + _AFTER_AN_ERROR)
            return False
        return True

    async def _deliver(self, errand: Errand) -> None:
        game, timer = errand.game, errand.game.details.timer
        standing, deadline = game.details.outbox.reminder_id, None
        if errand.reminder == "warning" and timer:
            deadline = timeouts.warned_deadline(game, self._service.now())
            timer.deadline = deadline
        try:
            place = game.place
            buried = self._boards.traffic.has_buried(place.channel_id, place.message_id)
            # Drawn for a reminder too: its link must not lead to a board that was deleted.
            await self._boards.redraw(game, anew=buried and bool(errand.reminder))
            outdated = errand.reminder or not (game.status == "running" and timer and timer.pinged)
            earlier, standing = standing, None if outdated else standing
            if errand.reminder:
                nonce = channels.nonce_of(errand.reminder, game.id, game.version)
                page = _reminder(game, errand.reminder == "warning")
                standing = await channels.post(self._client, game.place.channel_id, page, nonce)
            if earlier and earlier != standing:
                await self._boards.delete(game.place.channel_id, earlier)
        except faults.DISCORD_ERRORS as error:
            log.warning("Could not reach the channel of game %s: %s", game.id, error)
            await timeouts.errand_failed(
                self._service, errand, lasting=not faults.is_passing(error)
            )
        else:
            await timeouts.errand_done(self._service, errand, standing, deadline)


def _reminder(game: Game, warning: bool) -> Page:
    player, timer = game.on_turn, game.details.timer
    assert timer is not None
    other = words.plain(game.players[1 - game.position.turn].name)
    pinged = player.preferences.pings
    who = f"<@{player.id}>" if pinged else f"**{words.plain(player.name)}**"
    text = f"{who}, it's your turn against {other}."
    if warning:
        text += f" **You forfeit <t:{timer.deadline}:R>** unless you finish it."
    return Page(content=f"{text} {words.jump_url(game.place)}", pings=[player.id] * pinged)
