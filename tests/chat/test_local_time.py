"""`/setup` with a time zone."""

from datetime import date, datetime
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from render.text.language import languages
from solitaire.service.dailies.calendar import ONE_DAY, day_of, starts_at
from solitaire.service.dailies.model import Schedule
from solitaire.service.dailies.schedules import time_on
from solitaire.service.dailies.zones import parse_zone
from tests.chat.test_daily import HOUR, cards
from tests.support.dailies import MONDAY, stock_dailies


@pytest.fixture
async def club(club):
    club.admin = club.join("Admin", admin=True)
    return club


@pytest.mark.parametrize(
    ("zone", "hour", "change", "hours"),
    [
        ("Europe/Berlin", 2, date(2027, 3, 28), [2, 3, 2]),  # an hour that is skipped
        ("Europe/Berlin", 2, date(2027, 10, 31), [2, 2, 2]),  # and one that comes twice
        ("America/New_York", 19, date(2027, 3, 14), [19, 19, 19]),  # back across 00:00 UTC
        ("America/New_York", 19, date(2027, 11, 7), [19, 18, 19]),  # and forward again
    ],
)
@pytest.mark.slow
async def test_each_deal_gets_one_card_as_the_clocks_change(club, zone, hour, change, hours):
    eve = change - ONE_DAY
    await stock_dailies(club.store, days=5, first=eve - ONE_DAY)
    await club.wait(starts_at(eve) - 1 - club.now)
    await club.admin.slash("setup", games="double", hour=hour, timezone=zone)
    await club.run_jobs()
    posted, before = [], len(cards(club))
    for seconds in [1] + [HOUR] * 71:
        await club.wait(seconds)
        local = datetime.fromtimestamp(club.now, ZoneInfo(zone))
        for card in cards(club)[before + len(posted) :]:
            posted.append((card.text.split("daily, ")[1][:10], local.hour))
    assert posted == [(str(eve + n * ONE_DAY), hour) for n, hour in enumerate(hours)]


@pytest.mark.parametrize("zone", ["America/Havana", "Australia/Lord_Howe", "Pacific/Kiritimati"])
def test_at_any_hour_a_card_falls_on_the_day_of_its_deal(zone):
    for hour, ahead in product(range(24), range(366)):
        day = MONDAY + ahead * ONE_DAY
        assert day_of(time_on(Schedule(1, 1, (), hour, 1, 0, zone=zone), day)) == day


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("Istanbul", "Europe/Istanbul"),
        ("İSTANBUL", "Europe/Istanbul"),
        ("Buenos Aires", "America/Argentina/Buenos_Aires"),
        ("america/argentina/buenos aires", "America/Argentina/Buenos_Aires"),
        ("St. John’s", "America/St_Johns"),
        ("Port au Prince", "America/Port-au-Prince"),
        ("Europe / Zürich", "Europe/Zurich"),
        ("Wien", "Europe/Vienna"),
        ("Nueva York", "America/New_York"),
        ("Ciudad de México", "America/Mexico_City"),
        ("Etc/GMT-2", "Etc/GMT-2"),
    ],
)
def test_a_city_is_understood_as_people_write_it(typed, zone):
    assert parse_zone(typed, tuple(languages())) == zone


async def test_a_zone_is_suggested_understood_loosely_and_kept(club):
    async def suggested(text):
        found = await club.admin.actor.autocomplete(club.channel, "setup", "timezone", text)
        return [one["value"] for one in found]

    assert await suggested("new y") == ["America/New_York"]
    assert await suggested("são p") == ["America/Sao_Paulo"]
    assert await suggested("moskau") == ["Europe/Moscow"]
    assert len(await suggested("a")) == 25 and "UTC" in await suggested("")
    await stock_dailies(club.store, days=1)
    for wrong in ("Mars/Olympus", "../etc/passwd", "GMT+2", "localtime", " ", "Eastern"):
        assert "don't know that time zone" in (await club.admin.slash("setup", timezone=wrong)).text
    assert "little time" in (await club.admin.slash("setup", timezone="tokyo", hour=8)).text
    text = (await club.admin.slash("setup", hour=9)).text
    assert "09:00 Asia/Tokyo" in text and "little time" not in text
