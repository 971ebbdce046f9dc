"""Asking Discord who has opened the Activity, and where."""

import asyncio
import time
from contextlib import suppress
from importlib.metadata import version
from typing import Any, NamedTuple

import aiohttp

from bot.names import stored_name
from render.text import entrance as words
from solitaire.service.players.model import Player

PATIENCE = 10.0  # seconds, for all of Discord's answers
_TRIES = 3  # of a request that meets a rate limit
_UNTOLD_PAUSE = 60.0  # seconds, after a 429 that names none


class Application(NamedTuple):
    id: int
    secret: str
    bot_token: str
    api: str  # the base address of Discord's API


class Visitor(NamedTuple):
    player: Player
    locale: str
    access_token: str
    server_id: int | None  # None in a chat between people
    channel_id: int


class NoSignInError(Exception):
    def __init__(self, cause: str, sentence: str) -> None:
        """The cause is for the log, and the sentence for the player."""
        super().__init__(cause)
        self.sentence = sentence


class Exchange:
    """discord.py has a method for none of these requests."""

    def __init__(self, application: Application, own_url: str) -> None:
        self._application = application
        self._headers = {"User-Agent": f"DiscordBot ({own_url}, {version('solitaire-bot')})"}
        self._quiet_until = 0.0

    async def visitor(self, code: str, instance: str) -> Visitor:
        try:
            async with (
                asyncio.timeout(PATIENCE),
                aiohttp.ClientSession(headers=self._headers) as http,
            ):
                token = await self._trade(http, code)
                user = await self._ask(http, "GET", "users/@me", f"Bearer {token}")
                place = await self._place(http, instance, user["id"])
            name = stored_name(user.get("global_name") or "", user["username"])
            server_id = int(place["guild_id"]) if place.get("guild_id") else None
            player, locale = Player(int(user["id"]), name), str(user.get("locale"))
            return Visitor(player, locale, token, server_id, int(place["channel_id"]))
        except aiohttp.ClientResponseError as error:
            raise NoSignInError(f"Discord answered {error.status}", words.no_answer()) from None
        except (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError) as error:
            # Not the error itself, which may quote a token.
            cause = f"Discord gave no answer ({type(error).__name__})"
            raise NoSignInError(cause, words.no_answer()) from None

    async def _trade(self, http: aiohttp.ClientSession, code: str) -> str:
        form = {
            "client_id": str(self._application.id),
            "client_secret": self._application.secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        try:
            return str((await self._ask(http, "POST", "oauth2/token", form=form))["access_token"])
        except aiohttp.ClientResponseError as error:
            if error.status == 400:
                cause = "Discord does not know the page's code"
                raise NoSignInError(cause, words.not_confirmed()) from None
            if error.status == 401:
                cause = "Discord rejects DISCORD_CLIENT_SECRET"
                raise NoSignInError(cause, words.not_set_up()) from None
            raise

    async def _place(
        self, http: aiohttp.ClientSession, instance: str, user_id: str
    ) -> dict[str, Any]:
        """The frame's address names the place too, but anyone can write an address."""
        path = f"applications/{self._application.id}/activity-instances/{instance}"
        try:
            found = await self._ask(http, "GET", path, f"Bot {self._application.bot_token}")
        except aiohttp.ClientResponseError as error:
            if error.status != 404:
                raise
            raise NoSignInError("Discord knows no such instance", words.not_inside()) from None
        if user_id not in found["users"]:
            raise NoSignInError("Discord does not list the player in it", words.not_inside())
        return dict(found["location"])

    async def _ask(
        self,
        http: aiohttp.ClientSession,
        method: str,
        path: str,
        authorization: str | None = None,
        form: dict[str, str] | None = None,
    ) -> dict[str, Any]:
        url = f"{self._application.api}/{path}"
        headers = {"Authorization": authorization} if authorization else {}
        for _ in range(_TRIES):
            await self._keep_quiet()
            async with http.request(method, url, headers=headers, data=form) as answer:
                await answer.read()
            if answer.status != 429:
                break
            until = time.monotonic() + await _retry_after(answer)
            self._quiet_until = max(self._quiet_until, until)
        answer.raise_for_status()
        return dict(await answer.json())

    async def _keep_quiet(self) -> None:
        """For as long as Discord has asked. Another request may put the end off again."""
        while (pause := self._quiet_until - time.monotonic()) > 0:
            if pause >= PATIENCE:
                raise NoSignInError("Discord has asked for a pause", words.no_answer())
            await asyncio.sleep(pause)


async def _retry_after(answer: aiohttp.ClientResponse) -> float:
    """A ban by Discord's proxy has only the header."""
    with suppress(aiohttp.ContentTypeError, ValueError, LookupError, TypeError):
        return float((await answer.json())["retry_after"])
    with suppress(ValueError, LookupError):
        return float(answer.headers["Retry-After"])
    return _UNTOLD_PAUSE
