"""Waking games whose time has come, and telling their channels."""

import asyncio
import logging
from contextlib import suppress

from bot.chat import channels, errors
from bot.chat.boards import Boards
from bot.chat.pages import words
from bot.chat.pages.page import Page
from bot.host.uptime import Uptime
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError, StoreUnavailableError
from solitaire.service.games import timeouts
from solitaire.service.games.timeouts import Errand

log = logging.getLogger(__name__)

_BATCH = 20
_PATIENCE = 10  # seconds
_AFTER_AN_ERROR = 600  # seconds, so that one broken game can't keep the others waiting


class Deadlines:
    def __init__(self, service: Service, boards: Boards, uptime: Uptime) -> None:
        self._service, self._boards, self._uptime = service, boards, uptime
        self._under_way: dict[int, asyncio.Task[bool]] = {}

    async def run(self) -> bool:
        """Starts a batch. A slow channel is left to finish by itself. True if there was work."""
        service, under_way = self._service, self._under_way
        async with service.store.read() as tables:
            due = await tables.games.due(
                self._uptime.steady, service.now(), _BATCH + len(under_way)
            )
        for game_id in set(due) - set(under_way):
            under_way[game_id] = asyncio.create_task(self._wake(game_id))
        if under_way:
            await asyncio.wait(under_way.values(), timeout=1)
        done = [under_way.pop(game_id) for game_id, task in [*under_way.items()] if task.done()]
        return any([*await asyncio.gather(*done), *under_way])

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)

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
        deadline = None
        if errand.reminder == "warning" and timer:
            deadline = timer.deadline = timeouts.warned_deadline(game, self._service.now())
            timer.unwarnable = False
        try:
            # For all its requests together, as the game's players wait for the lock meanwhile.
            async with asyncio.timeout(_PATIENCE):
                standing = await self._tell(errand)
        except errors.DISCORD_ERRORS as error:
            log.warning("Could not reach the channel of game %s: %r", game.id, error)
            await self._put_off(errand, error)
        else:
            await timeouts.errand_done(self._service, errand, standing, deadline)

    async def _tell(self, errand: Errand) -> int | None:
        """Returns the reminder that stands afterwards."""
        game, timer, boards = errand.game, errand.game.details.timer, self._boards
        buried = boards.traffic.has_buried(game.place.channel_id, game.place.message_id)
        # Drawn for a reminder too: its link must not lead to a board that was deleted.
        await boards.redraw(game, anew=buried and (bool(errand.reminder) or game.status == "over"))
        earlier = game.details.outbox.reminder_id
        standing = earlier if game.status == "running" and timer and timer.pinged else None
        if errand.reminder:
            nonce = channels.nonce_of(errand.reminder, game.id, game.version)
            standing = await boards.post_beside(game, _reminder(errand), nonce)
        if earlier and earlier != standing:
            await boards.delete(game.place.channel_id, earlier)
        return standing

    async def _put_off(self, errand: Errand, error: Exception) -> None:
        if errors.code_of(error) == errors.UNKNOWN_CHANNEL:
            await timeouts.lose_channel(self._service, errand.game.id)
            return
        lasting = not errors.is_passing(error)
        game = await timeouts.errand_failed(self._service, errand, lasting=lasting)
        if lasting and errand.reminder == "warning":
            # The board has just promised a forfeit.
            with suppress(*errors.DISCORD_ERRORS):
                await self._boards.redraw(game)


def _reminder(errand: Errand) -> Page:
    game = errand.game
    player, timer = game.on_turn, game.details.timer
    assert timer is not None
    other = words.plain(game.players[1 - game.position.turn].name)
    pinged = player.preferences.pings
    who = f"<@{player.id}>" if pinged else f"**{words.plain(player.name)}**"
    text = f"{who}, it's your turn against {other}."
    if errand.reminder == "warning":
        text += f" **You forfeit <t:{timer.deadline}:R>** unless you finish it."
    return Page(content=f"{text} {words.jump_url(game.place)}", pings=[player.id] * pinged)
