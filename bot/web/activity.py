"""Signing in from inside Discord. Only Discord is believed about who that is, and where."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Annotated

from aiohttp import web
from cachetools import TTLCache
from pydantic import BaseModel, Field, ValidationError

from bot.web.activity_exchange import NoSignInError, Visitor
from bot.web.auth import refusal
from render.text import entrance as words
from render.text.language import ENGLISH, language_of
from solitaire.service.addresses import NO_SERVER
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, StoreUnavailableError
from solitaire.service.players.model import SignIn
from solitaire.service.players.preferences import preferences_of, set_preferences
from solitaire.service.players.sign_ins import begin_session, take_launch

log = logging.getLogger(__name__)

# Anyone can send a code, and Discord bans an address that sends it too many bad requests.
FAILURES_A_MINUTE = 30
_REPORTS_AN_HOUR = 10  # by pages, which anyone can imitate

Identify = Callable[[str, str], Awaitable[Visitor]]  # from a code and an instance's id


class _Knock(BaseModel):
    code: Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]
    instance: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")]


class _Report(BaseModel):
    failure: Annotated[str, Field(max_length=200)]


def add_activity(app: web.Application, service: Service, identify: Identify) -> None:
    door = _Door(service, identify)
    app.add_routes([web.post("/activity", door.answer), web.post("/activity-failure", door.note)])


class _Door:
    def __init__(self, service: Service, identify: Identify) -> None:
        self._service, self._identify = service, identify
        self._failures: deque[float] = deque(maxlen=FAILURES_A_MINUTE)
        self._under_way = 0
        self._causes: TTLCache[str, None] = TTLCache(100, 60, service.monotonic)
        self._reports: TTLCache[str, None] = TTLCache(_REPORTS_AN_HOUR, 3600, service.monotonic)

    async def answer(self, request: web.Request) -> web.Response:
        try:
            response = web.json_response(await self._sign_in(await request.read()))
        except NoSignInError as error:
            if str(error) not in self._causes:
                self._causes[str(error)] = None
                log.warning("A sign-in to the Activity failed: %s", error)
            response = refusal(error.sentence)
        return _readable(request, response)

    async def note(self, request: web.Request) -> web.Response:
        """What goes wrong between the page and Discord's client would show on one phone only."""
        try:
            failure = _Report.model_validate_json(await request.read()).failure
        except ValidationError:
            raise web.HTTPBadRequest from None
        if failure not in self._reports and len(self._reports) < _REPORTS_AN_HOUR:
            self._reports[failure] = None
            cure = ". Add a redirect on the portal's OAuth2 page" * ("redirect_uri" in failure)
            log.warning("A page in the Activity reports %a%s", failure, cure)
        return _readable(request, web.Response(status=204))

    async def _sign_in(self, body: bytes) -> dict[str, str]:
        try:
            knock = _Knock.model_validate_json(body)
        except ValidationError:
            raise NoSignInError("no code or no instance was sent", words.not_confirmed()) from None
        visitor = await self._ask_discord(knock)
        try:
            session = await begin_session(self._service, await self._seat(visitor, knock.instance))
            await self._note_locale(visitor)
        except (StoreUnavailableError, BusyError) as error:
            raise NoSignInError(f"it could not be stored ({error})", words.no_answer()) from None
        return {"session": session, "access_token": visitor.access_token}

    async def _ask_discord(self, knock: _Knock) -> Visitor:
        since = self._service.monotonic() - 60
        # Any that is under way may yet fail.
        if self._under_way + sum(at > since for at in self._failures) >= FAILURES_A_MINUTE:
            raise NoSignInError("too many have failed in a minute", words.no_answer())
        self._under_way += 1
        try:
            return await self._identify(knock.code, knock.instance)
        except BaseException:
            self._failures.append(self._service.monotonic())
            raise
        finally:
            self._under_way -= 1

    async def _seat(self, visitor: Visitor, instance: str) -> SignIn:
        player, guild_id, game_id = visitor.player, await self._guild_id(visitor), None
        launch = await take_launch(self._service, player.id)
        if launch and (launch.guild_id or launch.channel_id) == (guild_id or visitor.channel_id):
            player, game_id = launch.player, launch.game_id  # chat knows their name in this server
        channel_id = visitor.channel_id if guild_id else None  # elsewhere the bot can't post
        return SignIn(player, guild_id, game_id, channel_id, instance)

    async def _guild_id(self, visitor: Visitor) -> int:
        if visitor.server_id is None:
            return NO_SERVER
        has_both = await self._service.is_member(visitor.server_id, visitor.player.id)
        if has_both is None:  # a guess could keep a daily from its standings
            raise NoSignInError("Discord does not say who is in the server", words.no_answer())
        return visitor.server_id if has_both else NO_SERVER

    async def _note_locale(self, visitor: Visitor) -> None:
        """As a tap in chat does."""
        language, player_id = language_of(visitor.locale), visitor.player.id
        locale = "" if language == ENGLISH else language
        if (await preferences_of(self._service, player_id)).locale != locale:
            await set_preferences(self._service, player_id, locale=locale)


def _readable(request: web.Request, response: web.Response) -> web.Response:
    """A frame with no origin of its own is a stranger even here."""
    if request.headers.get("Origin") == "null":
        response.headers["Access-Control-Allow-Origin"] = "null"
    return response
