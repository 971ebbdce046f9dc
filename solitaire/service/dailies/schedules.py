"""When each server's daily card is due."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import ONE_DAY, day_of, starts_at
from solitaire.service.dailies.deals import daily_deal
from solitaire.service.dailies.model import Schedule
from solitaire.service.dailies.posts import card_on
from solitaire.service.instants import DAY, HOUR
from solitaire.service.posts.model import Post

_BATCH = 20
_GIVE_UP_AFTER = 7 * DAY


def time_on(schedule: Schedule, day: date) -> int:
    """When the card of that day's deal is due: when the local hour first comes in the UTC day.

    An hour that the clocks skip is the one after it, and of one that they repeat the first counts.
    If their change makes the hour jump the whole day, the card comes 24 hours after the last.
    """
    hour, start = time(schedule.hour, tzinfo=ZoneInfo(schedule.zone)), starts_at(day)
    times = [int(datetime.combine(day + n * ONE_DAY, hour).timestamp()) for n in range(-2, 2)]
    before = max(one for one in times if one < start)
    return next((one for one in times if start <= one < start + DAY), before + DAY)


def next_time(schedule: Schedule, now: int) -> int:
    todays = time_on(schedule, day_of(now))
    return todays if todays > now else time_on(schedule, day_of(now) + ONE_DAY)


async def set_up(service: Service, schedule: Schedule) -> Schedule:
    """If today's hour has passed, today's card is due at once."""
    schedule = schedule._replace(next_at=time_on(schedule, day_of(service.now())))
    async with service.store.write() as tables:
        await tables.schedules.put(schedule)
    return schedule


async def stop(service: Service, guild_id: int) -> None:
    """The server keeps its settings, which tell that it has chosen to have no card."""
    async with service.store.write() as tables:
        await tables.schedules.drop(guild_id)
        await tables.servers.change(guild_id, gave_up="")


async def schedule_of(service: Service, guild_id: int) -> Schedule | None:
    async with service.store.read() as tables:
        return await tables.schedules.get(guild_id)


async def post_due_cards(service: Service, shards: Shards) -> bool:
    """True if any were due. The cards of missed days are not made up for."""
    now = service.now()
    today = day_of(now)
    async with service.store.read() as tables:
        due = await tables.schedules.due(shards, now, _BATCH)
    # Once, not by each card that finds them missing.
    for key in {key for schedule in due for key in schedule.keys}:
        await daily_deal(service, key, today)
    for schedule in due:
        async with service.store.write() as tables:
            moved_on = schedule._replace(next_at=next_time(schedule, now))
            is_ours = await tables.schedules.replace(schedule, moved_on)
            if is_ours and time_on(schedule, today) <= now:
                await tables.posts.add(card_on(schedule, today), now)
    return bool(due)


async def is_planned(service: Service, card: Post) -> bool:
    """Whether it is today's, in the channel that its server still wants it in."""
    schedule = await schedule_of(service, card.address.guild_id)
    return schedule is not None and card_on(schedule, day_of(service.now())).id == card.id


async def note_trouble(service: Service, card: Post, trouble: str) -> tuple[Schedule | None, bool]:
    """Or that it is over. A chat bans those who keep knocking, so the next try is in an hour.

    Returns the schedule as it was, if this is news for it, and whether it has been given up.
    """
    old, now = await schedule_of(service, card.address.guild_id), service.now()
    if old is None or card_on(old, day_of(now)).id != card.id or not (trouble or old.trouble):
        return None, False
    since, new = min(old.trouble_since or now, now), old._replace(trouble="", trouble_since=None)
    if trouble:
        new = old._replace(trouble=trouble, trouble_since=since, next_at=now + HOUR)
    async with service.store.write() as tables:
        if not await tables.schedules.replace(old, new):
            return None, False
        if gives_up := bool(trouble) and now - since >= _GIVE_UP_AFTER:
            await tables.schedules.drop(old.guild_id)
            await tables.servers.change(old.guild_id, gave_up=trouble)
    return old, gives_up
