"""Tournaments and their entrants."""

from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row, bindparam, delete, insert, or_, select, update

from data import codec
from data.queries.base import Queries, in_shards
from data.queries.posts import PostQueries
from data.tables import entrants, players, posts, tournaments
from solitaire.service import topics
from solitaire.service.addresses import Address, Shards
from solitaire.service.players.model import Player
from solitaire.service.posts.model import Post
from solitaire.service.tournaments.model import CARD, Entrant, Particulars, Tournament, card_of

_row = tournaments.c
_PARTICULARS = TypeAdapter(Particulars)
_OLDEST_FIRST = select(_row.id).order_by(_row.created_at)
# One statement, so that the tournament and its entrants are of one moment.
_GET = (
    select(tournaments, *entrants.c["player_id", "name", "presence", "is_late"])
    .add_columns(players.c.preferences, posts.c.message_id)
    .outerjoin_from(tournaments, entrants, entrants.c.tournament_id == _row.id)
    .outerjoin(players, players.c.player_id == entrants.c.player_id)
    .outerjoin(posts, (posts.c.kind == CARD) & (posts.c.owner == _row.id))
    .where(_row.id == bindparam("tournament"))
    .order_by(entrants.c.number)
)


class TournamentQueries(Queries):
    async def get(self, tournament_id: int, *, lock: bool = False) -> Tournament | None:
        if lock:
            await self._run(select(_row.id).where(_row.id == tournament_id).with_for_update())
        if not (rows := (await self._run(_GET, {"tournament": tournament_id})).all()):
            return None
        row = rows[0]
        return Tournament(
            row.id,
            row.status,
            Address(row.guild_id, row.channel_id, row.message_id),
            Player(row.caller_id, row.caller_name),
            row.created_at,
            [_entrant_of(one) for one in rows if one.presence],
            _PARTICULARS.validate_json(row.details),
            row.revision,
            row.wake_at,
        )

    async def add(self, tournament: Tournament, most: int) -> bool:
        for slot in range(most):
            if await self._add_if_new(tournaments, _columns(tournament) | {"slot": slot}):
                await self._add_entrants(tournament)
                card = Post(card_of(tournament.id), tournament.address)
                await PostQueries(self._connection).add(card, tournament.created_at)
                return True
        return False

    async def save(self, tournament: Tournament, now: int) -> None:
        columns = _columns(tournament) | ({} if tournament.is_live else {"slot": None})
        await self._run(update(tournaments).filter_by(id=tournament.id).values(columns))
        await PostQueries(self._connection).redraw(CARD, [tournament.id], now)
        await self._run(delete(entrants).filter_by(tournament_id=tournament.id))
        await self._add_entrants(tournament)

    async def _add_entrants(self, tournament: Tournament) -> None:
        self._announce(topics.tournaments(tournament.address.guild_id))
        rows = [
            {"tournament_id": tournament.id, "number": number, "player_id": one.player.id}
            | {"name": one.player.name, "presence": one.presence, "is_late": one.is_late}
            for number, one in enumerate(tournament.entrants)
        ]
        if rows:
            await self._run(insert(entrants), rows)

    async def due(self, shards: Shards, now: int, limit: int) -> list[int]:
        query = select(_row.id).where(_row.wake_at <= now, in_shards(_row.guild_id, shards))
        return await self._values(query.order_by(_row.wake_at).limit(limit))

    async def live(self, shards: Shards) -> list[int]:
        ours = _OLDEST_FIRST.where(in_shards(_row.guild_id, shards))
        return await self._values(ours.where(_row.wake_at.is_not(None)))

    async def live_in(self, guild_id: int, channel_id: int) -> list[int]:
        here = _OLDEST_FIRST.filter_by(guild_id=guild_id, channel_id=channel_id)
        return await self._values(here.where(_row.slot.is_not(None)))

    async def of_player(self, player_id: int, *, live: bool | None = None) -> list[int]:
        entered = select(entrants.c.tournament_id).where(entrants.c.player_id == player_id)
        query = _OLDEST_FIRST.where(or_(_row.id.in_(entered), _row.caller_id == player_id))
        if live is not None:
            query = query.where(_row.slot.is_not(None) if live else _row.slot.is_(None))
        return await self._values(query)


def _columns(tournament: Tournament) -> dict[str, Any]:
    return {
        "id": tournament.id,
        "status": tournament.status,
        "revision": tournament.revision,
        "guild_id": tournament.address.guild_id,
        "channel_id": tournament.address.channel_id,
        "caller_id": tournament.caller.id,
        "caller_name": tournament.caller.name,
        "created_at": tournament.created_at,
        "wake_at": tournament.wake_at,
        "details": _PARTICULARS.dump_json(tournament.particulars).decode(),
    }


def _entrant_of(row: Row[Any]) -> Entrant:
    player = Player(row.player_id, row.name, codec.unpack_preferences(row.preferences))
    return Entrant(player, row.presence, row.is_late)
