"""Forgetting guests who have stopped playing, and old links."""

from solitaire.service.context import Service
from solitaire.service.games.queries import list_games
from solitaire.service.guests.model import KEPT_DAYS, OWNER
from solitaire.service.instants import DAY
from solitaire.service.players import privacy

_BATCH = 20
_KEPT = KEPT_DAYS * DAY


async def forget_due(service: Service) -> bool:
    """A guest's timer falls due when a match of theirs ends. True if there was work."""
    async with service.store.read() as tables:
        guest_ids = await tables.guests.due(service.now(), _BATCH)
    for guest_id in guest_ids:
        if (until := await _last_played(service, guest_id) + _KEPT) <= service.now():
            await privacy.erase(service, guest_id)
        else:
            async with service.store.write() as tables:
                await tables.games.set_timer(OWNER, guest_id, until)
    async with service.store.write() as tables:
        await tables.invitations.drop_older(service.now() - _KEPT)
    return bool(guest_ids)


async def _last_played(service: Service, guest_id: int) -> int:
    """An offer of a rematch does not count, or a host could keep a guest's name for ever."""
    if await list_games(service, guest_id, "running", 1):
        return service.now()
    ended = await list_games(service, guest_id, "over", 1)
    return ended[0].view.updated_at if ended else 0
