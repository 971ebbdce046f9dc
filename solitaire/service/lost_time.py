"""Keeping deadlines fair when the bot or a server was down, or the host's clock is set back."""

from collections.abc import Callable, Mapping

from solitaire.service.addresses import NO_SHARD, Shards
from solitaire.service.context import Service
from solitaire.service.matches import upkeep as matches
from solitaire.service.races import upkeep as races
from solitaire.service.tournaments import upkeep as tournaments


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
    await races.credit(service, shards, down_since)
    await matches.credit(service, shards, down_since)
    await tournaments.credit(service, shards, down_since)


async def pull_in(service: Service, shards: Shards) -> None:
    """After the clock was set back, leave nothing further off than it can be."""
    await matches.pull_in(service, shards)
    await races.pull_in(service, shards)
    await tournaments.pull_in(service, shards)
    # Each of these works out for itself when it is next due.
    async with service.store.write() as tables:
        await tables.displays.make_all_due(shards, service.now())
    async with service.store.write() as tables:
        await tables.schedules.make_all_due(shards, service.now())
        await tables.posts.make_all_due(shards, service.now())
