"""`POST activity`: signing in from inside Discord. Only Discord is believed about who that is."""

import asyncio
import logging
import re
from collections import deque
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

PATIENCE = 10.0  # seconds, for the request's body and for both of Discord's answers
# Anyone can send a code, and Discord bans an address that sends it too many bad requests.
FAILURES_A_MINUTE = 30


class Application(NamedTuple):
    id: int
    secret: str
    api: str  # the base address of Discord's API


def add_activity(app: web.Application, service: Service, application: Application) -> None:
    app.router.add_post("/activity", _Door(service, application).answer)


class _Door:
    def __init__(self, service: Service, application: Application) -> None:
        self._service, self._application = service, application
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
        if not self._has_room():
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
                user, access_token = await _ask_discord(self._application, code)
            name = stored_name(user.get("global_name") or "", user["username"])
            return Player(int(user["id"]), name), access_token
        except BaseException:
            self._failures.append(self._service.monotonic())
            raise
        finally:
            self._under_way -= 1


async def _code_in(request: web.Request) -> str | None:
    try:
        async with asyncio.timeout(PATIENCE):
            code = (await request.json())["code"]
    except (ValueError, LookupError, TypeError, RecursionError, OSError):
        return None
    return code if isinstance(code, str) and re.fullmatch(r"[!-~]{1,200}", code) else None


async def _ask_discord(application: Application, code: str) -> tuple[dict[str, Any], str]:
    """The user whom the code stands for, and their access token."""
    form = {
        "client_id": str(application.id),
        "client_secret": application.secret,
        "grant_type": "authorization_code",
        "code": code,
    }
    async with aiohttp.ClientSession(raise_for_status=True) as http:
        async with http.post(f"{application.api}/oauth2/token", data=form) as traded:
            access_token = (await traded.json())["access_token"]
        bearer = {"Authorization": f"Bearer {access_token}"}
        async with http.get(f"{application.api}/users/@me", headers=bearer) as asked:
            return dict(await asked.json()), access_token
