"""`POST invitation`: what a friend's link is for, and with a name, their seat."""

import unicodedata

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from bot.names import stored_name
from bot.web.auth import refusal
from render.text import guests as words
from render.text.language import current
from render.text.notices import Notice
from render.text.parts import texts
from render.text.reasons import say
from solitaire.rules.violations import because
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, Refusal, RefusedError, StoreUnavailableError
from solitaire.service.guests import seating


class _Knock(BaseModel):
    link: str
    key: str = Field(min_length=20)
    name: str | None = None


async def answer(service: Service, request: web.Request) -> web.Response:
    try:
        return await _answer(service, _Knock.model_validate_json(await request.read()))
    except ValidationError:
        return refusal(say(because(Refusal.INVITATION_UNKNOWN)), 400)
    except RefusedError as refused:
        may_pass = refused.reason.code == Refusal.TOO_MANY_GUESTS
        return refusal(say(refused.reason), 503 if may_pass else 410)
    except (StoreUnavailableError, BusyError):
        return refusal(Notice.NO_STORE.text(), 503)


async def _answer(service: Service, knock: _Knock) -> web.Response:
    if session := await seating.seat_taken(service, knock.link, knock.key):
        return web.json_response({"session": session})
    if knock.name is None:
        invitation = await seating.invitation_of(service, knock.link)
        return web.json_response({"lines": texts(words.greeting(invitation.host.name))})
    name = stored_name(knock.name, "")
    if not any(unicodedata.category(one)[0] in "LNPS" for one in name):
        return refusal(words.name_is_missing(), 400)
    session = await seating.sit_down(service, knock.link, knock.key, name, current())
    return web.json_response({"session": session})
