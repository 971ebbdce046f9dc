"""Links that sign a player in at the live table once, and the sessions that they lead to."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Collection

from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.instants import DAY
from solitaire.service.players.model import SignIn

LINK_SECONDS = 10 * 60
SESSION_SECONDS = 7 * DAY
_LAUNCH = "(launch)"  # in place of an id, which the Activity has only afterwards
_KEPT = 10  # of each kind for a player; older ones stop working


async def issue_link(service: Service, sign_in: SignIn) -> str:
    service.spend(limits.SIGN_INS, sign_in.player.id)
    return await _issue(service, sign_in, is_link=True)


async def begin_session(service: Service, sign_in: SignIn) -> str:
    return await _issue(service, sign_in, is_link=False)


async def redeem(service: Service, link: str) -> str | None:
    """A session for the link, if it is good. Of several who try at once, one gets it."""
    now, session = service.now(), secrets.token_urlsafe(32)
    async with service.store.write() as tables:
        if (sign_in := await tables.sign_ins.take_link(hashed(link), now)) is None:
            return None
        await tables.sign_ins.add(hashed(session), sign_in, False, now + SESSION_SECONDS, _KEPT)
    return session


async def session_of(service: Service, session: str) -> SignIn | None:
    async with service.store.read() as tables:
        found = await tables.sign_ins.session(hashed(session), service.now())
    return None if found and found.player.kind == "guest" and not service.admits_guests else found


async def renew(service: Service, session: str) -> None:
    """One that is in use lasts its whole time from now. That is written once a day at most."""
    now, digest = service.now(), hashed(session)
    async with service.store.read() as tables:
        is_fresh = await tables.sign_ins.holding([digest], now + SESSION_SECONDS - DAY)
    if not is_fresh:
        async with service.store.write() as tables:
            await tables.sign_ins.extend(digest, now, now + SESSION_SECONDS)


async def ended_among(service: Service, sessions: Collection[str]) -> set[str]:
    """Those that no longer hold, for whatever reason."""
    by_digest = {hashed(session): session for session in sessions}
    async with service.store.read() as tables:
        holding = await tables.sign_ins.holding(by_digest, service.now())
    return {session for digest, session in by_digest.items() if digest not in holding}


async def sign_out(service: Service, session: str) -> None:
    if await session_of(service, session):  # so that a stranger can't keep the writer busy
        async with service.store.write() as tables:
            await tables.sign_ins.drop(hashed(session))


async def sign_out_everywhere(service: Service, player_id: int) -> None:
    """Links that have yet to be used end too."""
    async with service.store.write() as tables:
        await tables.sign_ins.drop_all(player_id)


async def note_launch(service: Service, sign_in: SignIn) -> None:
    """A launch of the Activity carries no data, so its game waits as a link that nobody has."""
    await issue_link(service, sign_in._replace(activity=_LAUNCH))


async def take_launch(service: Service, player_id: int) -> SignIn | None:
    """The newest, and only once, so that it leads no later visit astray."""
    async with service.store.write() as tables:
        return await tables.sign_ins.take_links(player_id, _LAUNCH, service.now())


async def forget_expired(service: Service) -> None:
    async with service.store.write() as tables:
        await tables.sign_ins.drop_expired(service.now())


async def _issue(service: Service, sign_in: SignIn, *, is_link: bool) -> str:
    token = secrets.token_urlsafe(32)
    expires_at = service.now() + (LINK_SECONDS if is_link else SESSION_SECONDS)
    async with service.store.write() as tables:
        await tables.sign_ins.add(hashed(token), sign_in, is_link, expires_at, _KEPT)
    return token


def hashed(token: str) -> str:
    """A backup or a leak of the database lets nobody in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def derived(secret: str, purpose: str) -> str:
    """A token that can be made again by whoever has the secret, and tells nothing of it."""
    code = hmac.digest(secret.encode(), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(code[:18]).decode()
