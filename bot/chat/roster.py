"""Who is still in a server. To be told who leaves takes a privileged intent, so this asks."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import compress
from typing import TypeVar

import discord

from bot.chat.api import errors
from bot.chat.api.patience import in_time
from bot.chat.recent import Recent
from solitaire.service.context import Service
from solitaire.service.results import standings
from solitaire.service.results.standings import RaceRatings, Ratings, Table

T = TypeVar("T", Table, Ratings, RaceRatings)

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_TRUSTED_FOR = 300  # seconds
_PATIENCE = 5  # seconds; after that, those not heard about stay listed
_ROUNDS = 3


class Roster:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._asked = Recent(_TRUSTED_FOR, service.monotonic)

    async def seen(self, guild_id: int, player_id: int) -> None:
        """Someone who had left and is back gets their places again."""
        await standings.set_present(self._service, guild_id, [player_id], present=True)

    async def without_leavers(self, guild_id: int, fetch: Callable[[], Awaitable[T]]) -> T:
        """Others move up in place of those who have left, and are then asked about too."""
        found, guild = await fetch(), self._client.get_guild(guild_id)
        for _ in range(_ROUNDS if guild else 0):
            assert guild is not None
            gone = await self._gone(guild, [row.player_id for row in found.rows])
            if not gone:
                break
            await standings.set_present(self._service, guild_id, gone, present=False)
            found = await fetch()
        return found

    async def _gone(self, guild: discord.Guild, player_ids: list[int]) -> list[int]:
        ask = [player_id for player_id in player_ids if (guild.id, player_id) not in self._asked]
        for player_id in ask:
            self._asked.note((guild.id, player_id))
        answers = await asyncio.gather(*(_has_left(guild, player_id) for player_id in ask))
        return list(compress(ask, answers))


async def _has_left(guild: discord.Guild, player_id: int) -> bool:
    try:
        await in_time(guild.fetch_member(player_id), _PATIENCE)
    except errors.DISCORD_ERRORS as error:
        return errors.code_of(error) in (_UNKNOWN_MEMBER, _UNKNOWN_USER)
    return False
