"""Links to the live table and its sessions, by the hash of their token."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Row, delete, func, insert, select, update

from data.queries.base import Queries
from data.tables import sign_ins
from solitaire.service.players.model import Player, SignIn

_row = sign_ins.c


def _sign_in_of(row: Row[Any] | None) -> SignIn | None:
    if row is None:
        return None
    player = Player(row.player_id, row.name)
    return SignIn(player, row.guild_id, row.game_id, row.channel_id, row.activity)


class SignInQueries(Queries):
    async def add(
        self, digest: str, sign_in: SignIn, is_link: bool, expires_at: int, kept: int
    ) -> None:
        own = {"player_id": sign_in.player.id, "is_link": is_link}
        last = (await self._run(select(func.max(_row.number)).filter_by(**own))).scalar() or 0
        await self._run(delete(sign_ins).filter_by(**own).where(_row.number <= last + 1 - kept))
        row = sign_in._asdict()
        row |= {"name": row.pop("player").name, "digest": digest, "expires_at": expires_at}
        await self._run(insert(sign_ins).values(**row, **own, number=last + 1))

    async def take_link(self, digest: str, now: int) -> SignIn | None:
        query = delete(sign_ins).filter_by(digest=digest, is_link=True).where(_row.expires_at > now)
        return _sign_in_of((await self._run(query.returning(sign_ins))).first())

    async def session(self, digest: str, now: int) -> SignIn | None:
        query = select(sign_ins).filter_by(digest=digest, is_link=False)
        return _sign_in_of((await self._run(query.where(_row.expires_at > now))).first())

    async def take_links(self, player_id: int, activity: str, now: int) -> SignIn | None:
        """Gives the newest of them."""
        query = delete(sign_ins).filter_by(player_id=player_id, is_link=True, activity=activity)
        rows = await self._run(query.where(_row.expires_at > now).returning(sign_ins))
        return _sign_in_of(max(rows, key=lambda row: row.number, default=None))

    async def holding(self, digests: Collection[str], now: int) -> set[str]:
        query = select(_row.digest).where(_row.digest.in_(list(digests)), _row.expires_at > now)
        return set(await self._values(query))

    async def extend(self, digest: str, now: int, expires_at: int) -> None:
        query = update(sign_ins).filter_by(digest=digest, is_link=False)
        await self._run(query.where(_row.expires_at > now).values(expires_at=expires_at))

    async def drop(self, digest: str) -> None:
        await self._run(delete(sign_ins).filter_by(digest=digest))

    async def drop_all(self, player_id: int) -> None:
        await self._run(delete(sign_ins).filter_by(player_id=player_id))

    async def drop_expired(self, now: int) -> None:
        await self._run(delete(sign_ins).where(_row.expires_at <= now))
