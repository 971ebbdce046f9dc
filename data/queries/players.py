"""A player's preferences, and everything about them at once."""

from typing import Any

from sqlalchemy import delete, exists, select, update

from data import codec
from data.queries.base import Queries
from data.queries.meeting import MeetingQueries
from data.queries.posts import PostQueries
from data.tables import (
    attempts,
    displays,
    entrants,
    entries,
    events,
    finishes,
    games,
    guests,
    invitations,
    known_deals,
    members,
    players,
    presence,
    ratings,
    rivalries,
    role_holders,
    schedules,
    seats,
    servers,
    sign_ins,
    standings,
    streak_reminders,
    tallies,
    titles,
)
from solitaire.service import topics
from solitaire.service.dailies.calendar import cards_naming_winner
from solitaire.service.dailies.posts import DAILY_CARD
from solitaire.service.players.model import DELETED, NO_PERSONS, Preferences
from solitaire.service.races.model import RACE_CARD

_PERSONAL = (
    presence,
    *(players, tallies, attempts, standings, members, rivalries, known_deals, sign_ins),
    *(streak_reminders, titles, ratings, invitations),
)


class PlayerQueries(Queries):
    async def preferences(self, player_id: int) -> Preferences:
        query = select(players.c.preferences).where(players.c.player_id == player_id)
        return codec.unpack_preferences((await self._run(query)).scalar())

    async def set_preferences(self, player_id: int, preferences: Preferences) -> None:
        row = {"player_id": player_id, "preferences": codec.pack_preferences(preferences)}
        await self._upsert(players, row)
        self._announce(topics.player(player_id))

    async def rows(self, player_id: int) -> dict[str, list[dict[str, Any]]]:
        owners = [
            one.c.player_id for one in (*_PERSONAL, entries, entrants, finishes, role_holders)
        ]
        found = {}
        for owner in (*owners, schedules.c.admin_id):
            rows = await self._run(select(owner.table).where(owner == player_id))
            found[owner.table.name] = [row._asdict() for row in rows]
        return found

    async def erase(self, player_id: int) -> None:
        await (meeting := MeetingQueries(self._connection)).drop(player_id)
        self._announce(topics.player(player_id), *meeting.news)
        await self._leave_games(player_id)
        await self._leave_races(player_id)
        await self._leave_rivalries(player_id)
        await self._leave_posts(player_id)
        # The bot has to know them for a moment longer, to take a champion role back.
        crowned = select(role_holders.c.guild_id).filter_by(player_id=player_id)
        await self._run(
            update(servers).where(servers.c.guild_id.in_(crowned)).values(crown_due_at=0)
        )
        own = update(finishes).filter_by(player_id=player_id)
        await self._run(own.values(player_id=DELETED, detached=True))
        await self._run(delete(guests).filter_by(id=player_id))
        for table in _PERSONAL:
            await self._run(delete(table).where(table.c.player_id == player_id))
        await self._run(
            update(schedules).where(schedules.c.admin_id == player_id).values(admin_id=DELETED)
        )

    async def _leave_games(self, player_id: int) -> None:
        """A game goes with the last person who has a seat in it."""
        mine = select(seats.c.game_id).where(seats.c.player_id == player_id)
        others = seats.alias()
        alone = mine.where(
            ~exists().where(
                others.c.game_id == seats.c.game_id,
                others.c.player_id.not_in(NO_PERSONS),
                others.c.player_id != player_id,
            )
        ).correlate(None)
        matches = delete(finishes).filter_by(pool="match")
        await self._run(matches.where(finishes.c.result_id.in_(alone)))
        for key in (events.c.game_id, displays.c.game_id, games.c.id, seats.c.game_id):
            await self._run(delete(key.table).where(key.in_(alone)))
        # Whoever has read one of the others must not write the name back.
        shared = update(games).where(games.c.id.in_(mine)).values(revision=games.c.revision + 1)
        self._announce(
            *map(topics.game, await self._connection.scalars(shared.returning(games.c.id)))
        )
        await self._run(
            update(seats).where(seats.c.player_id == player_id).values(player_id=DELETED, name="")
        )

    async def _leave_races(self, player_id: int) -> None:
        """Each keeps its result, and its card is drawn again without the name."""
        mine = select(entries.c.contest_id).where(entries.c.player_id == player_id)
        race_ids = await self._values(mine)
        await PostQueries(self._connection).redraw(RACE_CARD, race_ids, 0)
        own = update(entries).where(entries.c.player_id == player_id)
        own = own.values(player_id=DELETED, name="").returning(entries.c.contest_id)
        self._announce(*map(topics.race, await self._connection.scalars(own)))

    async def _leave_rivalries(self, player_id: int) -> None:
        """Each opponent keeps these results, against a deleted player."""
        mine = select(rivalries).where(rivalries.c.player_id == player_id)
        for row in (await self._run(mine.where(rivalries.c.opponent_id != DELETED))).all():
            key = {"player_id": row.opponent_id, "guild_id": row.guild_id}
            await self._run(delete(rivalries).filter_by(**key, opponent_id=player_id))
            mirrored = {"won": row.lost, "lost": row.won, "drawn": row.drawn}
            await self._add_up(rivalries, key | {"opponent_id": DELETED}, mirrored)

    async def _leave_posts(self, player_id: int) -> None:
        """Have the daily cards that name the player drawn again."""
        guild_ids = select(members.c.guild_id).where(members.c.player_id == player_id)
        won = select(attempts.c.day).where(attempts.c.player_id == player_id, attempts.c.won)
        days = {
            day.toordinal() for (one,) in await self._run(won) for day in cards_naming_winner(one)
        }
        for (guild_id,) in await self._run(guild_ids):
            await PostQueries(self._connection).redraw(DAILY_CARD, days, 0, guild_id)
