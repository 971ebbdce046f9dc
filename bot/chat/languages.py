"""Which language a message is in: its one reader's, or for a shared one its server's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
from cachetools import LRUCache, TTLCache

from render.text.language import ENGLISH, current, language_of, load, speaking
from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.games.views import GameView
from solitaire.service.players.model import Preferences
from solitaire.service.players.preferences import preferences_of, set_preferences
from solitaire.service.servers.settings import settings_of

_KEPT = 10_000
# So that a tap needs no query for it. A choice made through another process holds after this.
_TRUSTED_FOR = 60  # seconds


@asynccontextmanager
async def _in(language: str) -> AsyncIterator[None]:
    await load(language)
    with speaking(language):
        yield


def _stored(preferences: Preferences) -> str:
    return preferences.language or preferences.locale or ENGLISH


class Languages:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._players: TTLCache[int, Preferences] = TTLCache(_KEPT, _TRUSTED_FOR, service.monotonic)
        self._servers: TTLCache[int, str] = TTLCache(_KEPT, _TRUSTED_FOR, service.monotonic)
        # Discord tells a server's locale with each tap, also where the bot is no member.
        self._locales: LRUCache[int, str] = LRUCache(_KEPT)

    def changed(self, *, player_id: int = 0, guild_id: int = 0) -> None:
        self._players.pop(player_id, None)
        self._servers.pop(guild_id, None)

    async def of_tap(self, interaction: discord.Interaction[Any], *, ask: bool = True) -> str:
        """Loaded, and ready to be spoken. Without `ask`, the store is left in peace."""
        if interaction.guild_id and interaction.guild_locale:
            self._locales[interaction.guild_id] = interaction.guild_locale.value
        player_id = interaction.user.id
        known = await self._preferences(player_id) if ask else self._players.get(player_id)
        chosen = known.language if known else ""
        await load(language := chosen or language_of(interaction.locale.value))
        return language

    async def note_locale(self, interaction: discord.Interaction[Any]) -> None:
        """For reminders, renewed boards and the live table, which no tap brings about."""
        player_id, language = interaction.user.id, language_of(interaction.locale.value)
        locale = "" if language == ENGLISH else language
        if (known := self._players.get(player_id)) and known.locale != locale:
            with suppress(StoreUnavailableError):
                self._players[player_id] = await set_preferences(
                    self._service, player_id, locale=locale
                )

    async def _preferences(self, player_id: int) -> Preferences:
        if (known := self._players.get(player_id)) is None:
            try:
                known = self._players[player_id] = await preferences_of(self._service, player_id)
            except StoreUnavailableError:
                return Preferences()
        return known

    @asynccontextmanager
    async def for_player(self, player_id: int) -> AsyncIterator[None]:
        async with _in(_stored(await self._preferences(player_id))):
            yield

    @asynccontextmanager
    async def for_server(self, guild_id: int) -> AsyncIterator[None]:
        """Outside a server, the language stays as it is."""
        async with _in(await self._of_server(guild_id) if guild_id else current()):
            yield

    @asynccontextmanager
    async def for_board(
        self, view: GameView, address: Address, tapper: int | None = None
    ) -> AsyncIterator[None]:
        """`tapper` is the player whose language is being spoken, if a tap is being answered.

        What one person plays is in their language. A group chat has no language, so its match is
        in that of the first seat.
        """
        reader = view.players[view.board.seat]
        is_shared = len(view.readers) > 1 and not (view.private or view.against_computer)
        if is_shared and address.discords_id:
            language = await self._of_server(address.discords_id)
        else:
            language = current() if reader.id == tapper else _stored(reader.preferences)
        async with _in(language):
            yield

    async def _of_server(self, guild_id: int) -> str:
        if (chosen := self._servers.get(guild_id)) is None:
            with suppress(StoreUnavailableError):
                server = await settings_of(self._service, guild_id)
                chosen = self._servers[guild_id] = server.language
        guild = self._client.get_guild(guild_id)
        locale = self._locales.get(guild_id) or (guild.preferred_locale.value if guild else None)
        return chosen or language_of(locale)
