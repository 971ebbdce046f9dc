"""The daily's calendar. Days are UTC, and times are whole seconds since 1970."""

from datetime import UTC, date, datetime, timedelta

from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.instants import DAY, HOUR

ONE_DAY = timedelta(days=1)
FIRST_DAY = date(2000, 1, 1)


def day_of(now: int) -> date:
    return datetime.fromtimestamp(now, UTC).date()


def starts_at(day: date) -> int:
    return int(datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp())


def closes_at(day: date) -> int:
    """Until then an attempt begun on the day counts, and the deal stays secret."""
    return starts_at(day) + DAY + 2 * HOUR


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def next_month(day: date) -> date:
    """Its first day."""
    return (day.replace(day=1) + 31 * ONE_DAY).replace(day=1)


def parse_day(text: str, today: date) -> date:
    offsets = {"": 0, "today": 0, "yesterday": -1, "tomorrow": 1}
    text = text.strip().lower()
    if text in offsets:
        return today + timedelta(days=offsets[text])
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise RefusedError(Refusal.NOT_A_DATE, day=str(today)) from None
    if day < FIRST_DAY:
        raise RefusedError(Refusal.BEFORE_FIRST_DAY, day=str(FIRST_DAY))
    return day


def cards_naming_winner(day: date) -> set[date]:
    """The day's own card, the next one, that of the Monday after, and next month's first."""
    return {day, day + ONE_DAY, monday_of(day) + 7 * ONE_DAY, next_month(day)}
