"""A table under a path, such as /cards/, behind a proxy that takes the path off or leaves it on.

Add routes as if the table were at the root, and write every address in the page, and in a
manifest, as a relative one. The page's `<base>` and this file see to the rest.
"""

import re

from aiohttp import web
from yarl import URL


def answer_under(app: web.Application, url: str) -> None:
    """Every route is also served under the path of `url`, whenever it is added."""
    prefix = URL(url).path.removesuffix("/")

    async def add_slash(request: web.Request) -> web.Response:
        raise web.HTTPFound(URL(url).relative().with_query(request.query))

    async def repeat_routes(_app: web.Application) -> None:
        routes = [(one, one.resource.canonical) for one in app.router.routes() if one.resource]
        # A proxy that puts "/" for "/cards", as nginx is often told to, asks for "//socket".
        start = f"/{{prefix:({re.escape(prefix[1:])})?}}"
        for route, path in routes:
            app.router.add_route(route.method, start + path, route.handler)
        app.router.add_get(prefix, add_slash)

    if prefix:
        app.on_startup.append(repeat_routes)
