"""Knowing when each shard was down, so that this time counts against nobody."""

from solitaire.service.context import Service
from solitaire.service.games import timeouts
from solitaire.service.rows import Shards

# A longer silence between two beats is downtime, whatever caused it: a dropped gateway,
# a locked database, a suspended machine.
GAP = 20


class Uptime:
    def __init__(self, service: Service) -> None:
        self._service = service
        self.total = 1
        self.connected: set[int] = set()
        self._beats: dict[int, int] = {}

    @property
    def steady(self) -> Shards:
        """The shards whose deadlines may run out: up now, with any downtime credited."""
        now = self._service.now()
        ids = (one for one in self.connected if now - self._beats.get(one, 0) <= GAP)
        return Shards(self.total, tuple(sorted(ids)))

    async def pulse(self) -> bool:
        """True while no shard is connected, so that the first one does not wait for its beat."""
        if not (shard_ids := set(self.connected)):
            return True
        for shard_id in shard_ids - set(self.steady.ids):
            await timeouts.credit_downtime(self._service, self.total, shard_id)
            await self.beat({shard_id})
        # One that fell silent in the meantime gets its credit in the next round.
        await self.beat(shard_ids & set(self.steady.ids))
        return False

    async def beat(self, shard_ids: set[int]) -> None:
        now = self._service.now()
        async with self._service.store.write() as tables:
            await tables.installation.beat(Shards(self.total, tuple(sorted(shard_ids))), now)
        self._beats |= dict.fromkeys(shard_ids, now)
