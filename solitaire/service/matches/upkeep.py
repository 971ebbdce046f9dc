"""What reaches the clocks of matches from outside: downtime, and a clock that was set back."""

from collections.abc import Callable

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change
from solitaire.service.matches.clock import Timer
from solitaire.service.matches.kind import Match


async def credit(service: Service, shards: Shards, down_since: Callable[[int], int]) -> None:
    """Move deadlines by the time that was lost. Safe to do twice."""
    async with service.store.read() as tables:
        game_ids = await tables.games.on_the_clock(shards)

    async def decide(change: Change) -> None:
        timer, began = _running_timer(change), down_since(change.game.shard_key or 0)
        lost = change.now - max(began, timer.counted_from) if timer else 0
        if timer is None or lost <= 0:
            change.effect = "none"
            return
        timer.deadline += lost
        timer.active_at = min(timer.active_at + lost, change.now)
        timer.counted_from = change.now

    for game_id in game_ids:
        await change_game(service, game_id, decide)


async def pull_in(service: Service, shards: Shards) -> None:
    """After the clock was set back, leave nothing further off than its pace allows.

    Nothing is moved by the size of the step, which would rob a turn that began after it.
    """
    async with service.store.read() as tables:
        game_ids = await tables.games.on_the_clock(shards)

    async def decide(change: Change) -> None:
        game, now, timer = change.game, change.now, _running_timer(change)
        game.updated_at, change.effect = min(game.updated_at, now), "quiet"
        if timer is None:
            return
        timer.active_at = min(timer.active_at, now)
        timer.counted_from = min(timer.counted_from, now)
        times = timer.times
        latest = now + (times.invitation if game.status == "invited" else times.turn)
        if timer.deadline > latest:
            timer.deadline, change.effect = latest, "news"

    for game_id in game_ids:
        await change_game(service, game_id, decide)


def _running_timer(change: Change) -> Timer | None:
    game = change.game
    return Match.of(game).timer if game.status in ("invited", "running") else None
