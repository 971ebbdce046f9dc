"""Who is still in a server. To be told who leaves takes a privileged intent, so this asks."""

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
from solitaire.service.results.standings import Ranking, Ratings
from solitaire.service.seasons.model import Champions

T = TypeVar("T", Ranking, Ratings, Champions)

_UNKNOWN_GUILD, _UNKNOWN_MEMBER, _UNKNOWN_USER = 10004, 10007, 10013
_GONE = (_UNKNOWN_GUILD, _UNKNOWN_MEMBER, _UNKNOWN_USER, errors.NO_ACCESS)
TO_ACT = 10  # seconds for which an answer is trusted
_PATIENCE = 3  # seconds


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
        if self._client.get_guild(guild_id) is None:
            return await fetch()
        return await standings.without_leavers(self._service, guild_id, fetch)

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
