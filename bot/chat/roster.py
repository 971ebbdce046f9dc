"""Who is still in a server. To be told who leaves takes a privileged intent, so this asks."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import discord
from cachetools import LRUCache

from bot.chat.api import errors
from bot.chat.api.patience import in_time
from bot.chat.api.places import is_member
from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.results import standings
from solitaire.service.results.standings import Ratings, Table
from solitaire.service.seasons.model import Champions

T = TypeVar("T", Table, Ratings, Champions)

_UNKNOWN_GUILD, _UNKNOWN_MEMBER, _UNKNOWN_USER = 10004, 10007, 10013
_GONE = (_UNKNOWN_GUILD, _UNKNOWN_MEMBER, _UNKNOWN_USER, errors.NO_ACCESS)
# Seconds for which an answer is trusted.
TO_ACT = 10
_TO_BE_LISTED = 300
_PATIENCE = 3  # seconds
_ROUNDS = 3


class _Answer(NamedTuple):
    is_there: bool | None
    at: float


class Roster:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._answers: LRUCache[tuple[int, int], _Answer] = LRUCache(20_000)

    async def has(self, guild_id: int, player_id: int, trusted_for: float = TO_ACT) -> bool | None:
        """None if Discord does not say. Whoever was last known to be gone then still is."""
        key, now = (guild_id, player_id), self._service.monotonic()
        last = self._answers.get(key)
        if last and now - last.at < trusted_for:
            return last.is_there
        is_there = await self._ask(guild_id, player_id)
        if is_there is None and last and last.is_there is False:
            is_there = False
        self._answers[key] = _Answer(is_there, now)
        return is_there

    def heard_from(self, guild_id: int, player_id: int) -> None:
        """In that server, so they are there, whatever was thought."""
        if (last := self._answers.get((guild_id, player_id))) and not last.is_there:
            del self._answers[guild_id, player_id]

    async def seen(self, guild_id: int, player_id: int) -> None:
        """Someone who had left and is back gets their places again."""
        await standings.set_present(self._service, guild_id, [player_id], present=True)

    async def without_leavers(self, guild_id: int, fetch: Callable[[], Awaitable[T]]) -> T:
        """Others move up in place of those who have left, and are then asked about too."""
        found = await fetch()
        for _ in range(_ROUNDS if self._client.get_guild(guild_id) else 0):
            listed = [row.player_id for row in found.rows]
            answers = await asyncio.gather(
                *(self.has(guild_id, one, _TO_BE_LISTED) for one in listed)
            )
            gone = [one for one, answer in zip(listed, answers, strict=True) if answer is False]
            if not gone:
                break
            await standings.set_present(self._service, guild_id, gone, present=False)
            found = await fetch()
        return found

    async def _ask(self, guild_id: int, player_id: int) -> bool | None:
        if not self._client.is_ready():
            return None
        if not is_member(self._client, Address(guild_id, 0)):
            return False  # the bot itself has left
        try:
            # By id, as the server may be on another process's shard.
            await in_time(self._client.http.get_member(guild_id, player_id), _PATIENCE)
        except errors.DISCORD_ERRORS as error:
            return False if errors.code_of(error) in _GONE else None
        return True
