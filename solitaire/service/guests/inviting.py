"""A player's links for friends: making, listing and withdrawing them."""

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.start import admit
from solitaire.service.guests.model import (
    LINKS_A_WEEK,
    LOCK,
    OPEN_LINKS,
    OPEN_LINKS_IN_ALL,
    Invitation,
)
from solitaire.service.players.model import Request
from solitaire.service.players.sign_ins import derived, hashed


def check_guests_are_welcome(service: Service) -> None:
    if not service.admits_guests:
        raise RefusedError(Refusal.NO_GUESTS)


async def invite(service: Service, request: Request, session: str) -> tuple[Invitation, str]:
    """With the link's token. That follows from the session, so a repeat gets the same one."""
    check_guests_are_welcome(service)
    token, now = derived(session, str(request.id)), service.now()
    host = await admit(service, request.player)
    async with service.store.write() as tables:
        await tables.meeting.lock(LOCK)
        if made := await tables.invitations.get(hashed(token)):
            return made, token
        own = await tables.invitations.of_host(host.id)
        if sum(one.is_open(now) for one in own) >= OPEN_LINKS:
            raise RefusedError(Refusal.TOO_MANY_OPEN_INVITATIONS, most=OPEN_LINKS)
        if len(own) >= LINKS_A_WEEK:
            raise RefusedError(Refusal.TOO_MANY_INVITATIONS, most=LINKS_A_WEEK)
        if await tables.invitations.open_in_all(now) >= OPEN_LINKS_IN_ALL:
            raise RefusedError(Refusal.TOO_MANY_GUESTS)
        await tables.invitations.add(made := Invitation(request.id, hashed(token), host, now))
    return made, token


async def open_links(service: Service, player_id: int) -> list[Invitation]:
    async with service.store.read() as tables:
        own = await tables.invitations.of_host(player_id)
    return [one for one in own if one.is_open(service.now())]


async def withdraw(service: Service, player_id: int, invitation_id: int) -> None:
    """Doing it twice is harmless. If the friend came first, it is refused."""
    async with service.store.write() as tables:
        await tables.meeting.lock(LOCK)
        own = await tables.invitations.of_host(player_id)
        if (found := next((one for one in own if one.id == invitation_id), None)) is None:
            raise RefusedError(Refusal.INVITATION_UNKNOWN)
        if found.state != "withdrawn" and not await tables.invitations.close(found, "withdrawn"):
            raise RefusedError(Refusal.FRIEND_CAME_FIRST)
