"""`POST activity`: signing in from inside Discord. Only Discord is believed about who that is."""

import asyncio
import logging
import re
import time
from collections import deque
from contextlib import suppress
from importlib.metadata import version
from typing import Any, NamedTuple

import aiohttp
from aiohttp import web

from bot.names import stored_name
from bot.web.auth import refusal
from render.text import entrance as words
from solitaire.service.addresses import NO_SERVER
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, StoreUnavailableError
from solitaire.service.players.model import Player, SignIn
from solitaire.service.players.sign_ins import begin_session, last_link

log = logging.getLogger(__name__)

PATIENCE = 10.0  # seconds, for both of Discord's answers
# Anyone can send a code, and Discord bans an address that sends it too many bad requests.
FAILURES_A_MINUTE = 30
_TRIES = 3  # of a request that meets a rate limit
_UNTOLD_PAUSE = 60.0  # seconds, after a 429 that names none


class Application(NamedTuple):
    id: int
    secret: str
    api: str  # the base address of Discord's API


def add_activity(
    app: web.Application, service: Service, application: Application, own_url: str
) -> None:
    app.router.add_post("/activity", _Door(service, _Exchange(application, own_url)).answer)


class _Door:
    def __init__(self, service: Service, exchange: "_Exchange") -> None:
        self._service, self._exchange = service, exchange
        self._failures: deque[float] = deque(maxlen=FAILURES_A_MINUTE)
        self._under_way = 0

    async def answer(self, request: web.Request) -> web.Response:
        response = await self._sign_in(request)
        # A frame with no origin of its own is a stranger even here, and could not read the answer.
        if request.headers.get("Origin") == "null":
            response.headers["Access-Control-Allow-Origin"] = "null"
        return response

    async def _sign_in(self, request: web.Request) -> web.Response:
        if (code := await _code_in(request)) is None:
            return refusal(words.not_confirmed())
        if not self._has_room() or self._exchange.pause >= PATIENCE:
            return refusal(words.no_answer())
        try:
            player, access_token = await self._identify(code)
            link = await last_link(self._service, player.id)
            session = await begin_session(self._service, link or SignIn(player, NO_SERVER, None))
        except aiohttp.ClientResponseError as error:
            if error.status == 400:
                return refusal(words.not_confirmed())
            cause = "it rejects DISCORD_CLIENT_SECRET" if error.status == 401 else error.status
            log.warning("Discord refused a sign-in to the Activity: %s", cause)
        except (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError) as error:
            # Not the error itself, which may quote a token.
            log.warning("Discord gave no answer for the Activity: %s", type(error).__name__)
        except (StoreUnavailableError, BusyError) as error:
            log.warning("A sign-in to the Activity could not be stored: %s", error)
        else:
            return web.json_response({"session": session, "access_token": access_token})
        return refusal(words.no_answer())

    def _has_room(self) -> bool:
        """Any that is under way may yet fail."""
        since = self._service.monotonic() - 60
        return self._under_way + sum(at > since for at in self._failures) < FAILURES_A_MINUTE

    async def _identify(self, code: str) -> tuple[Player, str]:
        self._under_way += 1
        try:
            async with asyncio.timeout(PATIENCE):
                user, access_token = await self._exchange.user_of(code)
            name = stored_name(user.get("global_name") or "", user["username"])
            return Player(int(user["id"]), name), access_token
        except BaseException:
            self._failures.append(self._service.monotonic())
            raise
        finally:
            self._under_way -= 1


async def _code_in(request: web.Request) -> str | None:
    try:
        code = (await request.json())["code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return code if isinstance(code, str) and re.fullmatch(r"[!-~]{1,200}", code) else None


class _Exchange:
    """OAuth's two requests. They are not the bot's own, so discord.py can't make them."""

    def __init__(self, application: Application, own_url: str) -> None:
        self._application = application
        self._headers = {"User-Agent": f"DiscordBot ({own_url}, {version('solitaire-bot')})"}
        self._quiet_until = 0.0

    @property
    def pause(self) -> float:
        """Seconds for which Discord has asked to be left alone."""
        return self._quiet_until - time.monotonic()

    async def user_of(self, code: str) -> tuple[dict[str, Any], str]:
        """The user whom the code stands for, and their access token."""
        form = {
            "client_id": str(self._application.id),
            "client_secret": self._application.secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        async with aiohttp.ClientSession(headers=self._headers) as http:
            token = (await self._ask(http, "POST", "oauth2/token", data=form))["access_token"]
            bearer = {"Authorization": f"Bearer {token}"}
            return await self._ask(http, "GET", "users/@me", headers=bearer), token

    async def _ask(
        self, http: aiohttp.ClientSession, method: str, path: str, **options: Any
    ) -> dict[str, Any]:
        for _ in range(_TRIES):
            while self.pause > 0:  # noqa: ASYNC110 (another request may have put it off again)
                await asyncio.sleep(self.pause)
            async with http.request(method, f"{self._application.api}/{path}", **options) as answer:
                await answer.read()
            if answer.status != 429:
                break
            until = time.monotonic() + await _retry_after(answer)
            self._quiet_until = max(self._quiet_until, until)
            if self.pause >= PATIENCE:
                break
        answer.raise_for_status()
        return dict(await answer.json())


async def _retry_after(answer: aiohttp.ClientResponse) -> float:
    """A ban by Discord's proxy has only the header."""
    with suppress(aiohttp.ContentTypeError, ValueError, LookupError, TypeError):
        return float((await answer.json())["retry_after"])
    with suppress(ValueError, LookupError):
        return float(answer.headers["Retry-After"])
    return _UNTOLD_PAUSE
