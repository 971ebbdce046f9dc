"""A day's card in one channel, as a post. Its owner is the day, and it is about its games."""

from collections.abc import Iterable
from datetime import date

from solitaire.service.addresses import Address
from solitaire.service.dailies.model import Schedule
from solitaire.service.ports import Tables
from solitaire.service.posts.model import Post, PostId

DAILY_CARD = "daily"


def card_on(schedule: Schedule, day: date) -> Post:
    post_id = PostId(DAILY_CARD, day.toordinal(), str(schedule.channel_id))
    return Post(post_id, Address(schedule.guild_id, schedule.channel_id), " ".join(schedule.keys))


async def redraw_cards(tables: Tables, guild_id: int, days: Iterable[date], now: int) -> None:
    await tables.posts.redraw(DAILY_CARD, [day.toordinal() for day in days], now, guild_id)
