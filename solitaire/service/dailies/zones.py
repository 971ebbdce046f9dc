"""Time zones, by their IANA names. The first call reads the disk, so it belongs in a thread."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from zoneinfo import available_timezones

from solitaire.service.errors import Refusal, RefusedError

# Files beside the zones. `localtime` would move with the host.
_NO_ZONES = {"localtime", "Factory"}
_COMMON = (
    *("UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Mexico_City", "America/Sao_Paulo", "Europe/London", "Europe/Berlin"),
    *("Europe/Paris", "Europe/Athens", "Europe/Moscow", "Africa/Lagos", "Africa/Johannesburg"),
    *("Asia/Dubai", "Asia/Kolkata", "Asia/Jakarta", "Asia/Singapore", "Asia/Tokyo"),
    *("Australia/Sydney", "Pacific/Auckland"),
)


def _loosely(text: str) -> str:
    """Without case, accents, spaces and punctuation, but for a slash and the sign of a number."""
    return re.sub(r"[^\w/+-]|_|-(?!\d)", "", unicodedata.normalize("NFKD", text.casefold()))


@cache
def _zones() -> dict[str, str]:
    return {_loosely(name): name for name in sorted(available_timezones() - _NO_ZONES)}


@cache
def _cities(languages: tuple[str, ...]) -> dict[str, set[str]]:
    """The zones that each city's name stands for. One with several names has only one here."""
    from babel.core import Locale, get_global  # an English bot may never need it

    aliases, cities = get_global("zone_aliases"), defaultdict(set)
    translations = [Locale.parse(code).time_zones for code in languages]
    for name in _zones().values():
        # `Etc/GMT+2` is two hours behind UTC, which nobody who types `GMT+2` means.
        if "/" in name and not name.startswith("Etc/"):
            zone = _zones().get(_loosely(aliases.get(name, name)), name)
            translated = (one.get(zone, {}).get("city") for one in translations)
            for city in filter(None, (name.rpartition("/")[2], *translated)):
                cities[_loosely(city)].add(zone)
    return dict(cities)


def parse_zone(text: str, languages: tuple[str, ...]) -> str:
    """From its whole name, or its city's in any of these languages."""
    wanted = _loosely(text)
    if wanted in _zones():
        return _zones()[wanted]
    if len(found := _cities(languages).get(wanted, set())) != 1:
        raise RefusedError(Refusal.NO_SUCH_ZONE)
    return next(iter(found))


def zones_like(text: str, languages: tuple[str, ...]) -> list[str]:
    """Those whose city begins with the text come first."""
    wanted, cities = _loosely(text), _cities(languages)
    if not wanted:
        return list(_COMMON)
    first = sorted(zone for city in cities if city.startswith(wanted) for zone in cities[city])
    rest = (name for key, name in _zones().items() if wanted in key and not key.startswith("etc/"))
    return list(dict.fromkeys((*first, *rest)))
