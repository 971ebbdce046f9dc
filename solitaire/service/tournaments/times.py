"""A start time as people type it."""

import asyncio
import re
from datetime import UTC, datetime, tzinfo
from typing import Literal, NamedTuple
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
_Preference = Literal["current_period", "future"]


class Reading(NamedTuple):
    at: int
    is_local: bool  # it depends on the server's zone, unlike "in 2 hours" or "8pm EST"


async def appointment_for(
    service: Service, guild_id: int, text: str, weekly: bool
) -> tuple[Appointment, bool]:
    """And whether the time was taken for UTC, for want of another zone."""
    async with service.store.read() as tables:
        schedule = await tables.schedules.get(guild_id)
    zone = schedule.zone if schedule else "UTC"
    at, is_local = await asyncio.to_thread(read_time, text, zone, service.now())
    return Appointment(at, zone, weekly), is_local and zone == "UTC"


def read_time(text: str, zone: str, now: int) -> Reading:
    """The next moment that fits it."""
    text = " ".join(text.casefold().split())
    if len(text) > LONGEST:
        raise RefusedError(Refusal.TIME_UNCLEAR)
    for found in _DAY_AND_MONTH.finditer(text):
        first, second = (int(one) for one in found.groups() if one)
        if first != second and max(first, second) <= 12:
            raise RefusedError(Refusal.DATE_HAS_TWO_MEANINGS)
    own_zone: tzinfo | None = UTC  # a span is so many hours, even across a change to summer time
    if not _SPAN.fullmatch(text):
        text, own_zone = _split_off_zone(_HOUR.sub(r"\1:00", text), now)
    base = datetime.fromtimestamp(now, own_zone or ZoneInfo(zone))

    def moment(prefer: _Preference) -> int:
        return int(_parse(text, base, prefer).replace(tzinfo=base.tzinfo).timestamp())

    at = moment("current_period")
    if at <= now or _NEXT.search(text):
        later = moment("future")
        at = at if later > now + MOST_DAYS_AHEAD * DAY and now - at < later - now else later
    if at <= now:
        raise RefusedError(Refusal.TIME_IS_PAST, when=at)
    if at > now + MOST_DAYS_AHEAD * DAY:
        raise RefusedError(Refusal.TIME_TOO_FAR, when=at, most=MOST_DAYS_AHEAD)
    return Reading(at, is_local=own_zone is None)


def _split_off_zone(text: str, now: int) -> tuple[str, tzinfo | None]:
    """Left to itself, dateparser goes by today's date in another zone than the one named."""
    from dateparser.timezone_parser import pop_tz_offset_from_string

    names_one = _parse(text, datetime.fromtimestamp(now, UTC), "current_period").tzinfo
    return pop_tz_offset_from_string(text) if names_one else (text, None)


def _parse(text: str, base: datetime, prefer: _Preference) -> datetime:
    from dateparser.date import DateDataParser  # most processes never need it

    parser = DateDataParser(
        _LANGUAGES,
        settings={
            # Off the second, or "tomorrow 17:00" has no hour for it at 17:00 sharp.
            "RELATIVE_BASE": base.replace(tzinfo=None, microsecond=1),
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
    return found.date_obj
