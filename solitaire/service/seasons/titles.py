"""Awarding titles, and listing them."""

from collections.abc import Sequence

from solitaire.service.context import Service
from solitaire.service.players.model import Player
from solitaire.service.ports import Tables
from solitaire.service.seasons.model import Champions, Prize, Title

PAGE = 15  # titles
_ALL = 10_000


async def award(
    tables: Tables, guild_id: int, prize: Prize, winners: Sequence[Player], ended_at: int
) -> None:
    """In place of any earlier winners, so that none takes it back. Only members get titles."""
    people = sorted((one for one in winners if one.kind == "member"), key=lambda one: one.id)
    for player in people:
        await tables.results.enrol(guild_id, player)
    await tables.titles.set_winners(guild_id, prize, {one.id: 0 for one in people}, ended_at)


async def champions(service: Service, guild_id: int, skip: int) -> Champions:
    """A page, and one more if there are older ones."""
    async with service.store.read() as tables:
        return Champions(await tables.titles.listed(guild_id, PAGE + 1, skip))


async def winners_of(service: Service, guild_id: int, prize: Prize) -> Champions:
    async with service.store.read() as tables:
        return Champions(await tables.titles.listed(guild_id, PAGE, prize=prize))


async def titles_of(service: Service, guild_id: int, player_id: int) -> list[Title]:
    async with service.store.read() as tables:
        return await tables.titles.listed(guild_id, _ALL, player_id=player_id)
