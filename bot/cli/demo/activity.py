"""A stand-in for Discord around the table, so that the demo shows it as an Activity."""

import json
import secrets
from html import escape
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

from bot.web.activity import add_activity
from bot.web.activity_exchange import NoSignInError, Visitor
from render.text import entrance as words
from solitaire.service.context import Service
from solitaire.service.players.model import Player

META = {"discord-client-id": "1"}

_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_POLICY = "default-src 'self'; frame-ancestors 'none'"


class StandIn:
    """Everybody is in one Activity, in the demo's channel."""

    def __init__(self, players: list[Player], server_id: int, channel_id: int) -> None:
        self._visitors = {
            secrets.token_urlsafe(): Visitor(one, "", "access", server_id, channel_id)
            for one in players
        }

    def add_to(self, app: web.Application, service: Service) -> None:
        add_activity(app, service, self._identify)
        app.router.add_get("/{name:discord\\.(html|js|css)}", self._file)
        app.on_response_prepare.append(_allow_the_frame)

    async def _identify(self, code: str, _instance: str) -> Visitor:
        if code not in self._visitors:
            raise NoSignInError("the demo gave no such code", words.not_confirmed())
        return self._visitors[code]

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        codes = {visitor.player.name: code for code, visitor in self._visitors.items()}
        text = files("bot.cli.demo").joinpath(name).read_text("utf-8")
        text = text.replace("{codes}", escape(json.dumps(codes)))
        return web.Response(text=text, content_type=_TYPES[PurePath(name).suffix])


async def _allow_the_frame(request: web.Request, response: web.StreamResponse) -> None:
    if request.path == "/discord.html":
        response.headers["Content-Security-Policy"] = _POLICY
