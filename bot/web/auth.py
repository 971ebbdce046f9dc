"""Trading a link for a session."""

from aiohttp import web
from pydantic import BaseModel, ValidationError

from render.text import live
from render.text.notices import Notice
from render.text.parts import parts
from solitaire.service.context import Service
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.players import sign_ins


class _Body(BaseModel):
    link: str


def refusal(text: str, status: int = 401) -> web.Response:
    return web.json_response({"text": parts(text)}, status=status)


async def sign_in(service: Service, request: web.Request) -> web.Response:
    try:
        session = await sign_ins.redeem(
            service, _Body.model_validate_json(await request.read()).link
        )
    except ValidationError:
        return refusal(live.link_is_spent(), 400)
    except StoreUnavailableError:
        return refusal(Notice.NO_STORE.text(), 503)
    return web.json_response({"session": session}) if session else refusal(live.link_is_spent())
