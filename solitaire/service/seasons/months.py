"""A month's champion heads its daily standings. It is counted at its end, and on a change."""

from datetime import date

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import day_of, next_month, starts_at
from solitaire.service.dailies.posts import redraw_cards
from solitaire.service.ports import Tables
from solitaire.service.results.model import ALL_DAILIES, Standing, periods
from solitaire.service.seasons.model import month_prize

_BATCH = 20
_MOST_SHARING = 10


async def note_win(tables: Tables, guild_id: int, day: date) -> None:
    await tables.titles.count_month_at(guild_id, day.replace(day=1), starts_at(next_month(day)))


async def note_voided_win(tables: Tables, guild_id: int, player_id: int, day: date) -> None:
    """Only the champion's own can change who that is."""
    if await tables.titles.holds(guild_id, month_prize(day.replace(day=1)), player_id):
        await note_win(tables, guild_id, day)


async def strip(tables: Tables, guild_id: int, player_id: int) -> None:
    """Of all their titles. A month's goes to the next best."""
    for prize in await tables.titles.drop_of(guild_id, player_id):
        if prize.kind == "month":
            await note_win(tables, guild_id, day_of(prize.id))


async def count_due_months(service: Service, shards: Shards) -> bool:
    """True if any were due."""
    async with service.store.read() as tables:
        due = await tables.titles.months_due(shards, service.now(), _BATCH)
    for guild_id, month in due:
        if not await _hide_leavers(service, guild_id, month):  # or else the next round goes on
            await _count(service, guild_id, month)
    return bool(due)


async def _leaders(tables: Tables, guild_id: int, month: date) -> list[Standing]:
    """Assisted wins alone take no title, as they take no medal."""
    period = periods(month)["month"]
    rows = await tables.results.standings(guild_id, ALL_DAILIES, period, _MOST_SHARING)
    return [row for row in rows if row.unaided and row[2:] == rows[0][2:]]


async def _hide_leavers(service: Service, guild_id: int, month: date) -> bool:
    async with service.store.read() as tables:
        leaders = [row.player_id for row in await _leaders(tables, guild_id, month)]
    if gone := [one for one in leaders if await service.is_member(guild_id, one) is False]:
        async with service.store.write() as tables:
            await tables.results.set_present(guild_id, gone, False)
    return bool(gone)


async def _count(service: Service, guild_id: int, month: date) -> None:
    async with service.store.write() as tables:
        if await tables.titles.take_month(guild_id, month):
            wins = {row.player_id: row.won for row in await _leaders(tables, guild_id, month)}
            first = next_month(month)
            await tables.titles.set_winners(guild_id, month_prize(month), wins, starts_at(first))
            await redraw_cards(tables, guild_id, [first], service.now())
