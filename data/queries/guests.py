"""Links for friends, by the hash of their token, and the guests who came by them."""

from typing import Any

from sqlalchemy import Row, delete, func, insert, select, update

from data.queries.base import Queries
from data.tables import guests, invitations
from solitaire.service import topics
from solitaire.service.guests.model import LINK_SECONDS, Invitation, State
from solitaire.service.players.model import Player

_row = invitations.c


def _invitation_of(row: Row[Any]) -> Invitation:
    return Invitation(row.id, row.digest, Player(row.player_id, row.name), row.made_at, row.state)


class InvitationQueries(Queries):
    async def add(self, invitation: Invitation) -> None:
        row = invitation._asdict()
        host = row.pop("host")
        await self._add_if_new(invitations, row | {"player_id": host.id, "name": host.name})
        self._announce(topics.player(host.id))

    async def get(self, digest: str) -> Invitation | None:
        row = (await self._run(select(invitations).filter_by(digest=digest))).first()
        return _invitation_of(row) if row else None

    async def of_host(self, player_id: int) -> list[Invitation]:
        query = select(invitations).filter_by(player_id=player_id).order_by(_row.made_at, _row.id)
        return [*map(_invitation_of, await self._run(query))]

    async def open_in_all(self, now: int) -> int:
        query = select(func.count()).where(_row.state == "open", _row.made_at > now - LINK_SECONDS)
        return (await self._run(query)).scalar_one()

    async def close(self, invitation: Invitation, state: State) -> bool:
        query = update(invitations).filter_by(digest=invitation.digest, state="open")
        self._announce(topics.player(invitation.host.id))
        return (await self._run(query.values(state=state))).rowcount > 0

    async def drop_older(self, made_at: int) -> None:
        await self._run(delete(invitations).where(_row.made_at <= made_at))


class GuestQueries(Queries):
    async def add(self, guest_id: int, wake_at: int) -> None:
        await self._run(insert(guests).values(id=guest_id, wake_at=wake_at))

    async def count(self) -> int:
        return (await self._run(select(func.count()).select_from(guests))).scalar_one()

    async def due(self, now: int, limit: int) -> list[int]:
        query = select(guests.c.id).where(guests.c.wake_at <= now).limit(limit)
        return await self._values(query)
