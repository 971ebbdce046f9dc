"""Keeping deadlines fair when the bot or a server was down, or the host's clock is set back."""

from collections.abc import Callable, Mapping

from solitaire.service.addresses import NO_SHARD, Shards
from solitaire.service.context import Service
from solitaire.service.games import clocks
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Timer
from solitaire.service.races import upkeep


async def credit_downtime(service: Service, shard_count: int, shard_id: int) -> None:
    """For the time since this shard was last up."""
    async with service.store.read() as tables:
        beats = await tables.installation.heartbeats()
    # With a new shard count, the shards of the old one tell when the bot went down.
    others = [at for (count, one), at in beats.items() if count != shard_count and one != NO_SHARD]
    if shard_id == NO_SHARD:  # any beat tells that some process was up
        others = [*beats.values()]
    since = max([beats.get((shard_count, shard_id), 0), *others])
    await _credit(service, Shards(shard_count, (shard_id,)), lambda _shard_key: since)


async def credit_outages(service: Service, shards: Shards, since: Mapping[int, int]) -> None:
    """For the time since each of these servers went down."""
    await _credit(service, shards._replace(only=tuple(since)), since.__getitem__)


async def _credit(service: Service, shards: Shards, down_since: Callable[[int], int]) -> None:
    """Move deadlines by the time that was lost. Safe to do twice."""
    await upkeep.credit(service, shards, down_since)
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
        times = clocks.times(game)
        latest = now + (times.invitation if game.status == "invited" else times.turn)
        if timer.deadline > latest:
            timer.deadline, change.effect = latest, "news"

    for game_id in game_ids:
        await change_game(service, game_id, decide)
    await upkeep.pull_in(service, shards)
    # Each of these works out for itself when it is next due.
    async with service.store.write() as tables:
        await tables.displays.make_all_due(shards, service.now())
    async with service.store.write() as tables:
        await tables.schedules.make_all_due(shards, service.now())
        await tables.posts.make_all_due(shards, service.now())


def _running_timer(change: Change) -> Timer | None:
    game = change.game
    return game.details.timer if game.status in ("invited", "running") else None
