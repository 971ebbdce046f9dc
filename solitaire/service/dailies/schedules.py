"""When each server's daily card is due, and which were sent."""

from collections.abc import Awaitable, Callable
from datetime import date

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import DAY, HOUR, day_of, starts_at
from solitaire.service.dailies.model import Post, Schedule

# A schedule that was taken and never reported back is taken again after this long.
_LEASE = 60
_BATCH = 20
_GIVE_UP_AFTER = 7 * DAY


def hour_on(schedule: Schedule, day: date) -> int:
    return starts_at(day) + schedule.hour * HOUR


async def set_up(service: Service, schedule: Schedule) -> Schedule:
    """If today's hour has passed, today's card is due at once."""
    schedule = schedule._replace(next_at=hour_on(schedule, day_of(service.now())))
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
    todays = hour_on(schedule, today)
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


async def sent(service: Service, post: Post) -> None:
    async with service.store.write() as tables:
        await tables.posts.put(post)


async def done(service: Service, taken: Schedule, day: date) -> None:
    tomorrow = taken._replace(next_at=hour_on(taken, day) + DAY, trouble="", trouble_since=None)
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
                await tables.posts.mark_fresh(post, now + _LEASE)
    return len(stale)
