"""A start time as people type it."""

import asyncio
import re
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.instants import DAY
from solitaire.service.tournaments.model import MOST_DAYS_AHEAD, Appointment

LONGEST = 60  # characters
_LANGUAGES = ["en", "de", "es", "fr", "pt"]
# dateparser takes the hour of "20h" and "20 Uhr" for a span or a day. "in 2h" is a span.
_HOUR = re.compile(r"(?<![\d:.])(\d{1,2}) ?(?:h|hs|uhr)\b")
_SPAN = re.compile(r"(?:in|en|em|dans|daqui a|dentro de) (?!.*(?::|\d ?[ap]m|uhr)).*|[1-6] ?h")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d{1,2})[/-](\d{1,2})\b|\b(\d{1,2})\.(\d{1,2})\.")
_NEXT = re.compile(r"\b(?:next|nächste|kommende|prochain|pr[oó]xim)")


async def appointment_for(service: Service, guild_id: int, text: str, weekly: bool) -> Appointment:
    async with service.store.read() as tables:
        schedule = await tables.schedules.get(guild_id)
    zone = schedule.zone if schedule else "UTC"
    return Appointment(await asyncio.to_thread(read_time, text, zone, service.now()), zone, weekly)


def is_span(text: str) -> bool:
    """Such as "in 2 hours", which means the same in every zone."""
    return bool(_SPAN.fullmatch(text.casefold().strip()))


def read_time(text: str, zone: str, now: int) -> int:
    """The next moment that fits it."""
    text = " ".join(text.casefold().split())
    if len(text) > LONGEST:
        raise RefusedError(Refusal.TIME_UNCLEAR)
    for found in _DAY_AND_MONTH.finditer(text):
        first, second = (int(one) for one in found.groups() if one)
        if first != second and max(first, second) <= 12:
            raise RefusedError(Refusal.DATE_HAS_TWO_MEANINGS)
    # A span is so many hours, even across a change to summer time.
    text, counted_in = (text, "UTC") if is_span(text) else (_HOUR.sub(r"\1:00", text), zone)
    at = _parse(text, counted_in, now, "current_period")
    if at <= now or _NEXT.search(text):
        later = _parse(text, counted_in, now, "future")
        at = at if later > now + MOST_DAYS_AHEAD * DAY and now - at < later - now else later
    if at <= now:
        raise RefusedError(Refusal.TIME_IS_PAST, when=at)
    if at > now + MOST_DAYS_AHEAD * DAY:
        raise RefusedError(Refusal.TIME_TOO_FAR, when=at, most=MOST_DAYS_AHEAD)
    return at


def _parse(text: str, zone: str, now: int, prefer: Literal["current_period", "future"]) -> int:
    from dateparser.date import DateDataParser  # most processes never need it

    base = datetime.fromtimestamp(now, ZoneInfo(zone))
    parser = DateDataParser(
        _LANGUAGES,
        settings={
            "RELATIVE_BASE": base.replace(tzinfo=None),
            "PREFER_DATES_FROM": prefer,
            "RETURN_TIME_AS_PERIOD": True,
            "PARSERS": ["relative-time", "absolute-time"],
        },
    )
    found = parser.get_date_data(text)
    if found.date_obj is None or abs(found.date_obj.year - base.year) > 10:
        raise RefusedError(Refusal.TIME_UNCLEAR)
    if found.period != "time":
        raise RefusedError(Refusal.TIME_NEEDS_AN_HOUR)
    return int(found.date_obj.replace(tzinfo=found.date_obj.tzinfo or base.tzinfo).timestamp())
