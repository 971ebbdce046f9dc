"""A daily's result, for others to see while they may still be playing it."""

import asyncio
from typing import NamedTuple

from solitaire.service.context import Service
from solitaire.service.dailies.kind import Daily
from solitaire.service.dailies.model import Score
from solitaire.service.dailies.progress import Progress, progress_of
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.change import change_game
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change
from solitaire.service.games.views import GameView, view_for
from solitaire.service.players.model import Request


class Shared(NamedTuple):
    view: GameView  # with the place as it is now, where it is shared
    score: Score
    progress: Progress


async def to_share(service: Service, request: Request, game_id: int) -> Shared:
    """Once in each channel, so that a double tap posts once."""
    game = await service.game(game_id)
    game.own_seat(request.player.id)
    if kind_of(game).sequel != "share":
        raise RefusedError(Refusal.NOTHING_TO_SHARE)
    daily = Daily.of(game)
    if request.channel_id in daily.shared_in:
        raise RefusedError(Refusal.ALREADY_SHARED)
    async with service.store.read() as tables:
        daily.score = await daily.score_now(tables, game, request.guild_id)
        log = await tables.games.log(game_id)
    if daily.score is None:
        raise RefusedError(Refusal.NOTHING_TO_SHARE)
    progress = await asyncio.to_thread(progress_of, game.deal, log, game.details.line.head)
    return Shared(view_for(game, request.player.id, service.now()), daily.score, progress)


async def note_share(service: Service, game_id: int, channel_id: int) -> None:
    async def decide(change: Change) -> None:
        Daily.of(change.game).shared_in.append(channel_id)
        change.effect = "quiet"

    await change_game(service, game_id, decide)
