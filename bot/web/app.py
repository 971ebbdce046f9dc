"""The table's web server: its routes, and who may call them from where."""

from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.web import auth, open_files
from bot.web.assets import add_page
from bot.web.attendance import Attendance
from bot.web.browser_language import browser_language
from bot.web.guests import door
from bot.web.listening import listening
from bot.web.policies import Policies, add_policies
from bot.web.prefix import answer_under
from bot.web.sockets import Sockets
from render.text.language import speaking
from solitaire.service.context import Service

_MAX_BODY = 4096


class Site(NamedTuple):
    url: str  # at which players reach it; it ends in a slash
    meta: Mapping[str, str] = MappingProxyType({})  # for the page's head
    activity_origins: tuple[str, ...] = ()  # of Discord's frame, where the Activity is on
    policies: Policies = Policies()


def make_app(service: Service, site: Site) -> web.Application:
    origins = {str(URL(site.url).origin()), *site.activity_origins}

    @web.middleware
    async def check_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Or another site's page could open the socket, or post, from a player's browser."""
        acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
        if acts and request.headers.get("Origin") not in origins:
            raise web.HTTPForbidden(text=f"This table answers only its own page, at {site.url}")
        return await handler(request)

    @web.middleware
    async def speak(request: web.Request, handler: Handler) -> web.StreamResponse:
        """A socket changes to its player's language once it knows who that is."""
        with speaking(await browser_language(request)):
            return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_headers(site))
        if request.method != "GET":
            response.headers["Cache-Control"] = "no-store"

    app = web.Application(middlewares=[check_origin, speak], client_max_size=_MAX_BODY)
    attendance = Attendance(service)
    sockets = Sockets(service, attendance, open_files.for_the_table())
    app.cleanup_ctx.append(attendance.while_the_app_runs)
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(sockets.close_all)
    app.router.add_post("/sign-in", partial(auth.sign_in, service))
    app.router.add_post("/sign-out", partial(auth.sign_out, service))
    app.router.add_post("/invitation", partial(door.answer, service))
    app.router.add_get("/socket", sockets.handle)
    assets = add_page(app, service.workers, site.meta, URL(site.url).raw_path)
    add_policies(app, site.policies, assets)
    answer_under(app, site.url)
    return app


def _headers(site: Site) -> dict[str, str]:
    own = ("script-src", "style-src", "font-src", "connect-src", "manifest-src")
    policy = ["default-src 'none'", *(f"{kind} 'self'" for kind in own)]
    policy += ["img-src 'self' data:", "base-uri 'self'", "form-action 'none'"]
    if not site.activity_origins:
        policy.append("frame-ancestors 'none'")
    return {
        "Content-Security-Policy": "; ".join(policy),
        "X-Content-Type-Options": "nosniff",
        # With "no-referrer" the page's own posts would have no Origin.
        "Referrer-Policy": "same-origin",
    }


def serve(app: web.Application, host: str, port: int) -> AbstractAsyncContextManager[int]:
    """Yields the port. On the way out, pages are told to come back."""
    return listening(app, host, port, grace=2, most=open_files.for_the_table())
