"""Trading a link for a session, and ending one."""

from aiohttp import web
from pydantic import BaseModel, ValidationError

from render.text import live
from render.text.notices import Notice
from render.text.parts import parts
from solitaire.service.context import Service
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.players import sign_ins


class _Link(BaseModel):
    link: str


class _Session(BaseModel):
    session: str


def refusal(text: str, status: int = 401) -> web.Response:
    return web.json_response({"text": parts(text)}, status=status)


async def sign_in(service: Service, request: web.Request) -> web.Response:
    try:
        link = _Link.model_validate_json(await request.read()).link
        session = await sign_ins.redeem(service, link)
    except ValidationError:
        return refusal(live.link_is_spent(), 400)
    except StoreUnavailableError:
        return refusal(Notice.NO_STORE.text(), 503)
    return web.json_response({"session": session}) if session else refusal(live.link_is_spent())


async def sign_out(service: Service, request: web.Request) -> web.Response:
    try:
        await sign_ins.sign_out(service, _Session.model_validate_json(await request.read()).session)
    except ValidationError:
        raise web.HTTPBadRequest from None
    except StoreUnavailableError:
        return refusal(Notice.NO_STORE.text(), 503)
    return web.Response(status=204)
