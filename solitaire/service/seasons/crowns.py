"""What chat notes as it moves a server's champion role."""

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.seasons.model import Crown

_BATCH = 10
_TAKEN_FOR = 60  # seconds


async def take_due(service: Service, shards: Shards) -> list[Crown]:
    now, crowns = service.now(), []
    async with service.store.read() as tables:
        guild_ids = await tables.crowns.due(shards, now, _BATCH)
    for guild_id in guild_ids:
        async with service.store.write() as tables:
            crowns.append(await tables.crowns.take(guild_id, now, now + _TAKEN_FOR))
    return [crown for crown in crowns if crown]


async def note_holder(service: Service, crown: Crown, holder: tuple[int, int], holds: bool) -> None:
    async with service.store.write() as tables:
        await tables.crowns.note_holder(crown.guild_id, *holder, holds)


async def rest(service: Service, crown: Crown, seconds: int | None) -> None:
    """Whoever has deleted their data gets this one try, and then is forgotten."""
    async with service.store.write() as tables:
        await tables.crowns.drop_unknown_holders(crown.guild_id)
        await tables.crowns.rest(crown, None if seconds is None else service.now() + seconds)
