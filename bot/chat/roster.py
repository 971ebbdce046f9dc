"""Who is still in a server. To be told who leaves takes a privileged intent, so this asks."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat import errors
from solitaire.service.context import Service
from solitaire.service.results import standings
from solitaire.service.results.standings import Ratings, Table

T = TypeVar("T", Table, Ratings)

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_TRUSTED_FOR = 300  # seconds
_REMEMBERED = 10_000
_PATIENCE = 5  # seconds; after that, those not heard about stay listed
_ROUNDS = 3


class Roster:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._asked_at: OrderedDict[tuple[int, int], int] = OrderedDict()
        self._asking: set[asyncio.Task[bool]] = set()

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
        now, questions = self._service.now(), {}
        for player_id in player_ids:
            key = guild.id, player_id
            if not 0 <= now - self._asked_at.get(key, 0) < _TRUSTED_FOR:
                self._asked_at[key] = now
                self._asked_at.move_to_end(key)
                questions[player_id] = task = asyncio.create_task(_has_left(guild, player_id))
                self._asking.add(task)
                task.add_done_callback(self._asking.discard)
        while len(self._asked_at) > _REMEMBERED:
            self._asked_at.popitem(last=False)
        if questions:
            # Not cancelled: that could leave discord.py's gate for rate limits shut.
            await asyncio.wait(questions.values(), timeout=_PATIENCE)
        return [player_id for player_id, one in questions.items() if one.done() and one.result()]


async def _has_left(guild: discord.Guild, player_id: int) -> bool:
    try:
        await guild.fetch_member(player_id)
    except errors.DISCORD_ERRORS as error:
        return errors.code_of(error) in (_UNKNOWN_MEMBER, _UNKNOWN_USER)
    return False
