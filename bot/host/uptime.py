"""Knowing when each shard was down, so that this time counts against nobody."""

from bot.chat.client import Client
from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.games import timeouts

# A longer silence between two beats is downtime, whatever caused it: a dropped gateway,
# a locked database, a suspended machine.
GAP = 20


class Uptime:
    def __init__(self, service: Service, client: Client) -> None:
        self._service, self._client = service, client
        self._beats: dict[int, int] = {}

    @property
    def total(self) -> int:
        return self._client.shard_count or 1

    @property
    def steady(self) -> Shards:
        """The shards whose deadlines may run out: up now, with any downtime credited."""
        now = self._service.now()
        ids = (one for one in self._client.connected if now - self._beats.get(one, 0) <= GAP)
        return Shards(self.total, tuple(sorted(ids)))

    async def pulse(self) -> bool:
        """True while no shard is connected, so that the first one does not wait for its beat."""
        if not (shard_ids := set(self._client.connected)):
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
