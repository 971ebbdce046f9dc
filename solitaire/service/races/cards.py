"""Keeping track of the chat message that shows a race. Each change to a race makes it due."""

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.races.course import changing
from solitaire.service.races.views import RaceView

REDRAW = 5  # seconds between two looks at the standings of a running race


async def due(service: Service, shards: Shards, limit: int) -> list[int]:
    async with service.store.read() as tables:
        return await tables.races.cards_due(shards, service.now(), limit)


async def move(service: Service, race_id: int, message_id: int) -> None:
    async with service.store.write() as tables:
        await tables.races.move_card(race_id, message_id)


async def note_called(service: Service, race_id: int) -> None:
    async with changing(service, race_id) as held:
        held.race.particulars.uncalled = []


async def note_shown(service: Service, race: RaceView) -> None:
    await put_off(service, race, REDRAW if race.status == "running" else None)


async def put_off(service: Service, race: RaceView, seconds: int | None) -> None:
    """With None, until the race changes. A card that a later change has made due stays so."""
    async with service.store.write() as tables:
        due_at = None if seconds is None else service.now() + seconds
        await tables.races.set_card_due(race.id, race.revision, due_at)
