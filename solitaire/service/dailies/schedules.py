"""When each server's daily card is due, and which were sent."""

from collections.abc import Awaitable, Callable
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import DAY, HOUR, ONE_DAY, closes_at, day_of, starts_at
from solitaire.service.dailies.model import Post, Schedule

# A schedule that was taken and never reported back is taken again after this long.
_LEASE = 60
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
        await tables.posts.set_schedule(schedule)
    return schedule


async def stop(service: Service, guild_id: int) -> None:
    """The server keeps its settings, which tell that it has chosen to have no card."""
    async with service.store.write() as tables:
        await tables.posts.drop_schedule(guild_id)
        await tables.servers.change(guild_id, gave_up="")


async def schedule_of(service: Service, guild_id: int) -> Schedule | None:
    async with service.store.read() as tables:
        return await tables.posts.schedule(guild_id)


async def due(service: Service, shards: Shards) -> list[Schedule]:
    async with service.store.read() as tables:
        return await tables.posts.due(shards, service.now(), _BATCH)


async def take(service: Service, schedule: Schedule, today: date) -> Schedule | None:
    """Claim a due schedule for today's card. The cards of missed days are not made up for."""
    now = service.now()
    todays = time_on(schedule, today)
    taken = schedule._replace(next_at=todays if todays > now else now + _LEASE)
    async with service.store.write() as tables:
        won = await tables.posts.replace_schedule(schedule, taken)
    return taken if won and todays <= now else None


async def begin(service: Service, post: Post) -> Post | None:
    """Note that a card is about to be sent. Returns the note of an earlier try in that channel."""
    async with service.store.write() as tables:
        if earlier := await tables.posts.get(post.guild_id, post.key, post.day, post.channel_id):
            return earlier
        await tables.posts.put(post)
    return None


async def sent(service: Service, post: Post, drawn_at: int) -> None:
    async with service.store.write() as tables:
        await tables.posts.put(post)
        if again_at := _outdated_at(post, drawn_at):
            await tables.posts.mark_stale(post.guild_id, post.key, [post.day], again_at)


def _outdated_at(post: Post, drawn_at: int) -> int | None:
    """A card gets the best line of the day before once that day has closed."""
    closes = closes_at(post.day - ONE_DAY)
    return closes + 1 if drawn_at <= closes else None


async def done(service: Service, taken: Schedule, day: date) -> None:
    next_at = time_on(taken, day + ONE_DAY)
    tomorrow = taken._replace(next_at=next_at, trouble="", trouble_since=None)
    async with service.store.write() as tables:
        await tables.posts.replace_schedule(taken, tomorrow)


async def refused(service: Service, taken: Schedule, trouble: str) -> bool:
    """A chat bans those who keep knocking, so the next try is in an hour. True if there is none."""
    now = service.now()
    since = min(taken.trouble_since or now, now)
    later = taken._replace(next_at=now + HOUR, trouble=trouble, trouble_since=since)
    async with service.store.write() as tables:
        if not await tables.posts.replace_schedule(taken, later) or now - since < _GIVE_UP_AFTER:
            return False
        await tables.posts.drop_schedule(taken.guild_id)
        await tables.servers.change(taken.guild_id, gave_up=trouble)
    return True


async def refresh_stale(
    service: Service, shards: Shards, redraw: Callable[[Post], Awaitable[bool]]
) -> int:
    """Redraw the cards whose standings have changed. One that fails comes up again."""
    now = service.now()
    async with service.store.write() as tables:
        stale = await tables.posts.take_stale(shards, now, now + _LEASE, _BATCH)
    for post in stale:
        if await redraw(post):
            async with service.store.write() as tables:
                await tables.posts.mark_fresh(post, now + _LEASE, _outdated_at(post, now))
    return len(stale)
