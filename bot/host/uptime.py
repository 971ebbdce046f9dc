"""Knowing when each shard or server was down, so that this time counts against nobody."""

import logging

from bot.chat.client import Client
from solitaire.service import lost_time
from solitaire.service.addresses import NO_SHARD, Shards
from solitaire.service.context import Service

log = logging.getLogger(__name__)

BEAT = 3  # seconds
# A longer silence between two beats is downtime, whatever caused it: a dropped gateway,
# a locked database, a suspended machine.
GAP = 20
# Every server is away for a moment after a login. That is not worth drawing its boards again.
_BLIP = 5


class Uptime:
    def __init__(self, service: Service, client: Client) -> None:
        self._service, self._client = service, client
        self._beats: dict[int, int] = {}

    @property
    def total(self) -> int:
        return self._client.shard_count or 1

    @property
    def _up(self) -> set[int]:
        """What is played outside chat needs no gateway."""
        return {NO_SHARD, *self._client.connected}

    @property
    def steady(self) -> Shards:
        """The servers whose deadlines may run out: up now, with any downtime credited."""
        now = self._service.now()
        ids = (one for one in self._up if 0 <= now - self._beats.get(one, 0) <= GAP)
        return Shards(self.total, tuple(sorted(ids)), without=tuple(self._client.outages))

    async def pulse(self) -> bool:
        """True while no shard is connected, so that the first one does not wait for its beat."""
        shard_ids = self._up
        is_waiting = shard_ids == {NO_SHARD}
        if is_waiting and 0 <= self._service.now() - self._beats.get(NO_SHARD, 0) < BEAT:
            return True
        for shard_id in sorted(shard_ids - set(self.steady.ids)):
            await self._mend_clock(shard_id)
            await lost_time.credit_downtime(self._service, self.total, shard_id)
            await self.beat({shard_id})
        # One that fell silent in the meantime gets its credit in the next round.
        await self.beat(shard_ids & set(self.steady.ids))
        await self._credit_outages()
        return is_waiting

    async def beat(self, shard_ids: set[int]) -> None:
        now = self._service.now()
        async with self._service.store.write() as tables:
            await tables.installation.beat(Shards(self.total, tuple(sorted(shard_ids))), now)
        self._beats |= dict.fromkeys(shard_ids, now)

    async def _mend_clock(self, shard_id: int) -> None:
        """The stored beats also tell of a clock that was set back while the bot was down."""
        async with self._service.store.read() as tables:
            beats = await tables.installation.heartbeats()
        own = (at for (count, one), at in beats.items() if count != self.total or one == shard_id)
        if (step := max(own, default=0) - self._service.now()) > 0:
            log.warning("The clock was set back by %d s or more: pulling deadlines in", step)
            await lost_time.pull_in(self._service, Shards(self.total, (shard_id,)))

    async def _credit_outages(self) -> None:
        """Also while one lasts, so that a restart in the middle of it forgets little."""
        outages, now, steady = self._client.outages, self._service.now(), self.steady.ids
        # A shard's own downtime has to be credited first: a later credit would hide it.
        known = {one: at for one, at in outages.items() if (one >> 22) % self.total in steady}
        back = {one for one in known if not self._is_away(one)}
        owed = {one: at for one, at in known.items() if now - at >= (_BLIP if one in back else GAP)}
        if owed:
            await lost_time.credit_outages(self._service, Shards(self.total, steady), owed)
        for guild_id, since in known.items():
            outages[guild_id] = now if guild_id in owed else min(since, now)
            if guild_id in back and not self._is_away(guild_id):
                del outages[guild_id]

    def _is_away(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return guild is not None and guild.unavailable
