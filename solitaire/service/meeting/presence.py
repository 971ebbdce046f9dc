"""Who is at the table. Each process reports its own, and one that dies is soon forgotten."""

from collections.abc import Collection

from solitaire.service.context import Service
from solitaire.service.meeting.port import Present

RENEW = 20  # seconds between two reports
_HOLDS = 50


async def report(service: Service, process: int, people: Collection[Present]) -> None:
    async with service.store.write() as tables:
        await tables.meeting.report(process, people, service.now() + _HOLDS)
        await tables.meeting.drop_expired(service.now())
