"""Entering a result in the ledger, and rating it if it counts."""

import asyncio
from collections.abc import Mapping, Sequence

from solitaire.service.players.model import Player
from solitaire.service.ports import Tables
from solitaire.service.ratings.duels import rated
from solitaire.service.ratings.effort import Effort
from solitaire.service.ratings.model import (
    SETTLED_AFTER,
    SETTLED_AGAINST,
    SHORT_BELOW,
    SHORT_EVERY,
    Finish,
    Rating,
    RatingChange,
    Result,
    Unrated,
)


async def enter(
    tables: Tables,
    result: Result,
    players: Sequence[Player],
    finishes: Sequence[Finish],
    efforts: Mapping[int, Effort] | None,
) -> tuple[dict[int, RatingChange], Unrated | None]:
    """Players, efforts and changes are by seat. A result that can't be rated has no efforts."""
    if efforts is None:
        await tables.ledger.add(result, finishes, short=False)
        return {}, None
    # Rows are always locked in the order of the players' ids, so two results can't deadlock.
    field = sorted((one for one in finishes if efforts[one.seat].acted), key=lambda f: f.player_id)
    for one in field:
        await tables.results.enrol(result.guild_id, players[one.seat])
    is_short = sum(efforts[one.seat].progress >= SHORT_BELOW for one in field) < 2
    if unrated := await _why_unrated(tables, result, field, is_short):
        await tables.ledger.add(result, finishes, short=is_short)
        return {}, unrated

    ratings = {
        one.seat: await tables.ratings.get(result.guild_id, result.pool, one.player_id)
        or Rating(one.player_id, "")
        for one in field
    }
    before = {seat: rating.skill for seat, rating in ratings.items()}
    finishes = [one._replace(before=before.get(one.seat)) for one in finishes]
    await tables.ledger.add(result, finishes, short=is_short)
    places = [one.place for one in field]
    skills = await asyncio.to_thread(rated, result.pool, [*before.values()], places)
    changes = {}
    for one, skill in zip(field, skills, strict=True):
        rating = with_finish(ratings[one.seat], one, 1)._replace(skill=skill)
        if rating.provisional:
            rating = await judged(tables, result, rating)
        await tables.ratings.save(result.guild_id, result.pool, rating)
        changes[one.seat] = RatingChange(before[one.seat].rating, skill.rating, rating.provisional)
    return changes, None


async def _why_unrated(
    tables: Tables, result: Result, field: Sequence[Finish], is_short: bool
) -> Unrated | None:
    if len(field) < 2:
        return "idle"
    if result.pool == "race" and len({one.place for one in field}) == 1:
        return "level"
    player_ids, since = [one.player_id for one in field], result.at - SHORT_EVERY
    if is_short and await tables.ledger.met_in_short_game(result.guild_id, player_ids, since):
        return "short"
    return None


def with_finish(rating: Rating, finish: Finish, times: int) -> Rating:
    """Its record with the finish added, or taken out."""
    return rating._replace(
        won=rating.won + times * finish.won,
        lost=rating.lost + times * (not finish.won and not finish.drawn),
        drawn=rating.drawn + times * finish.drawn,
    )


async def judged(tables: Tables, result: Result, rating: Rating) -> Rating:
    """Provisional or not, by what the ledger holds now."""
    is_settled = rating.played >= SETTLED_AFTER and (
        await tables.ledger.rivals(result.guild_id, result.pool, rating.player_id)
        >= SETTLED_AGAINST
    )
    return rating._replace(provisional=not is_settled)
