"""The one reminder that a streak is about to end, for those who have asked for it."""

from datetime import date
from typing import NamedTuple

from solitaire.service.context import Service
from solitaire.service.dailies.calendar import ONE_DAY, day_of, starts_at
from solitaire.service.dailies.streaks import streaks_of
from solitaire.service.instants import DAY, HOUR
from solitaire.service.ports import Tables
from solitaire.solver.advice.dealer import DAILY_VARIANTS

NOTICE = 4 * HOUR  # before the deal changes
AGAIN_AFTER = 60  # seconds; soon enough for the chat to know a repeat
_BATCH = 20


class Reminder(NamedTuple):
    player_id: int
    day: date
    streak: int
    keys: tuple[str, ...]  # the dailies that can still keep it


def _time_on(day: date) -> int:
    return starts_at(day) + DAY - NOTICE


def _next_after(now: int) -> int:
    todays = _time_on(day_of(now))
    return todays if now < todays else todays + DAY


async def switch(tables: Tables, player_id: int, is_on: bool, now: int) -> None:
    """Not for a time that has passed, or off and on again would bring a second one."""
    await tables.dailies.set_reminder(player_id, _next_after(now) if is_on else None)


async def take_next(service: Service) -> Reminder | None:
    """It is taken before it is sent, so a crash loses it rather than doubles it.

    Of those who are due, only some have a streak to lose.
    """
    now = service.now()
    async with service.store.read() as tables:
        due = await tables.dailies.reminders_due(now, _BATCH)
    if not due:
        return None
    is_in_time = now >= _time_on(day_of(now))  # or they are of a day that the bot has missed
    async with service.store.write() as tables:
        for player_id in due:
            taken = await tables.dailies.move_reminder(player_id, now, _next_after(now))
            if taken and is_in_time and (found := await _at_risk(tables, player_id, day_of(now))):
                return found
    return None


async def _at_risk(tables: Tables, player_id: int, today: date) -> Reminder | None:
    attempts = await tables.dailies.attempts(player_id)
    streaks = streaks_of(attempts)
    spent = {one.key for one in attempts if one.day == today and one.finished}
    keys = tuple(key for key in DAILY_VARIANTS if key not in spent)
    if today in streaks or today - ONE_DAY not in streaks or not keys:
        return None
    return Reminder(player_id, today, streaks[today - ONE_DAY], keys)


async def try_again(service: Service, reminder: Reminder) -> None:
    """Unless the player has turned it off meanwhile."""
    taken_until, again_at = _time_on(reminder.day) + DAY, service.now() + AGAIN_AFTER
    async with service.store.write() as tables:
        await tables.dailies.move_reminder(reminder.player_id, taken_until, again_at)
