"""Dates, numbers and lists, as the current language writes them.

English is spelt out here, so that it needs no Babel. `strftime` would follow the host's locale.
"""

from collections.abc import Sequence
from datetime import date, datetime, time

from render.text.language import ENGLISH, current

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def number(count: int) -> str:
    if count < 1000 or current() == ENGLISH:
        return f"{count:,}"
    from babel.numbers import format_decimal

    return format_decimal(count, locale=current())


def decimal(value: float) -> str:
    if current() == ENGLISH:
        return f"{value:g}"
    from babel.numbers import format_decimal

    return format_decimal(value, locale=current())


def duration(seconds: int) -> str:
    hours, rest = divmod(seconds, 3600)
    minutes, rest = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def minutes(seconds: float) -> str:
    """As a race's clock shows it, on which an hour is 60:00."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def percent(share: float) -> str:
    if current() == ENGLISH:
        return f"{share:.0%}"
    from babel.numbers import format_percent

    return format_percent(share, locale=current())


def listed(items: Sequence[str]) -> str:
    if current() == ENGLISH:
        return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
    from babel.lists import format_list

    return format_list(items, locale=current())


def short_date(day: date) -> str:
    return day.isoformat() if current() == ENGLISH else _date(day, "medium")


def full_date(day: date) -> str:
    if current() == ENGLISH:
        return f"{_WEEKDAYS[day.weekday()]} {day.day} {month_name(day)} {day.year}"
    return _date(day, "full")


def month_name(day: date) -> str:
    return _MONTHS[day.month - 1] if current() == ENGLISH else _date(day, "LLLL")


def month_and_year(day: date) -> str:
    if current() == ENGLISH:
        return f"{month_name(day)} {day.year}"
    from babel.dates import format_skeleton

    return format_skeleton("yMMMM", datetime.combine(day, time()), locale=current())


def weekday_initials() -> list[str]:
    """From Monday on."""
    if current() == ENGLISH:
        return [name[0] for name in _WEEKDAYS]
    from babel.dates import get_day_names

    initials = get_day_names("narrow", "stand-alone", current())
    return [initials[weekday] for weekday in range(7)]


def _date(day: date, pattern: str) -> str:
    from babel.dates import format_date

    return format_date(day, pattern, current())
