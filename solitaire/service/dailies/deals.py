"""Each day's deals, made from the installation's secret."""

import secrets
from datetime import date, timedelta

from solitaire.service.context import Service
from solitaire.service.dailies.calendar import day_of
from solitaire.service.dailies.model import DailyDeal
from solitaire.solver.advice.dealer import DAILY_VARIANTS, make_daily

_DAYS_AHEAD = 2


async def daily_deal(service: Service, key: str, day: date) -> DailyDeal:
    """The stored deal, made first if there is none. Once stored it never changes."""
    async with service.store.read() as tables:
        if stored := await tables.dailies.get(key, day):
            return stored
    made = await service.workers.slow.run(make_daily, key, day, await secret(service))
    async with service.store.write() as tables:
        await tables.dailies.add(DailyDeal(day, made.deal, made.proof, made.grade, made.score))
    return await daily_deal(service, key, day)


async def secret(service: Service) -> bytes:
    async with service.store.write() as tables:
        return bytes.fromhex(await tables.installation.keep("daily secret", secrets.token_hex(32)))


async def make_ahead(service: Service, days: int = _DAYS_AHEAD) -> None:
    today = day_of(service.now())
    for ahead in range(days + 1):
        for key in DAILY_VARIANTS:
            await daily_deal(service, key, today + timedelta(days=ahead))


async def grade_of(service: Service, key: str, day: date) -> str:
    """All that a day's card in chat may know of its deal."""
    return (await daily_deal(service, key, day)).grade
