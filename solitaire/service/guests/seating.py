"""A friend opens a link, gives a name, and the match begins.

Their browser makes up a secret `key`, and their session follows from it and the link. So an answer
that is lost costs nothing, and the link leads that browser back to the match, and no other.
"""

import secrets

from solitaire.rules.deals import secret_deal
from solitaire.rules.variants import MATCH
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import steps
from solitaire.service.games.model import Details, Source
from solitaire.service.games.start import add_game, new_game
from solitaire.service.guests.inviting import check_guests_are_welcome
from solitaire.service.guests.model import GUESTS_IN_ALL, KEPT_DAYS, LOCK, OWNER, Invitation
from solitaire.service.instants import DAY
from solitaire.service.matches.clock import Timer
from solitaire.service.matches.kind import Match
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import GUEST_IDS, Player, Preferences, Request, SignIn
from solitaire.service.players.preferences import preferences_of
from solitaire.service.players.sign_ins import derived, hashed, session_of

_SESSION_SECONDS = 3650 * DAY  # it ends when the guest is forgotten


async def seat_taken(service: Service, link: str, key: str) -> str | None:
    """The session of this browser, if it has come by the link before."""
    check_guests_are_welcome(service)
    session = _session(link, key)
    return session if await session_of(service, session) else None


async def invitation_of(service: Service, link: str) -> Invitation:
    """Raises the reason if it is not open."""
    async with service.store.read() as tables:
        found = await tables.invitations.get(hashed(link))
    if found is None:
        raise RefusedError(Refusal.INVITATION_UNKNOWN)
    if not found.is_open(service.now()):
        reasons = {"used": Refusal.INVITATION_USED, "withdrawn": Refusal.INVITATION_WITHDRAWN}
        raise RefusedError(reasons.get(found.state, Refusal.INVITATION_EXPIRED))
    return found


async def sit_down(service: Service, link: str, key: str, name: str, locale: str) -> str:
    """The guest's session. Of several who try at once, one gets the seat."""
    try:
        check_guests_are_welcome(service)
        guest = Player(secrets.choice(GUEST_IDS), name, Preferences(locale=locale))
        await _begin(service, await invitation_of(service, link), guest, _session(link, key))
    except RefusedError:
        if not await seat_taken(service, link, key):
            raise
    return _session(link, key)


def _session(link: str, key: str) -> str:
    """The page tells a guest's by how it begins."""
    return f"guest.{derived(key, link)}"


async def _begin(service: Service, invitation: Invitation, guest: Player, session: str) -> None:
    host, now = invitation.host, service.now()
    host = host._replace(preferences=await preferences_of(service, host.id))
    # The friend may come while the host is away, and neither can be pinged.
    match = Match(terms=Terms(pace="relaxed"), timer=Timer.for_invitation("relaxed", now))
    request, deal = Request(secrets.randbits(63), guest), secret_deal(MATCH)
    details = Details(private=True, source=Source(OWNER, guest.id))
    change = new_game(service, request, match, [host, guest], deal, details)
    steps.deal_out(change, deal)
    async with service.store.write() as tables:
        await tables.meeting.lock(LOCK)
        if not await tables.invitations.close(invitation, "used"):
            raise RefusedError(Refusal.INVITATION_USED)
        if await tables.guests.count() >= GUESTS_IN_ALL:
            raise RefusedError(Refusal.TOO_MANY_GUESTS)
        await tables.guests.add(guest.id, now + KEPT_DAYS * DAY)
        await tables.players.set_preferences(guest.id, guest.preferences)
        await tables.sign_ins.add(hashed(session), SignIn(guest), False, now + _SESSION_SECONDS, 1)
        await add_game(tables, request, change)
