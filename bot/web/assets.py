"""Serves the page: its HTML, and under an address that names their content, all that it loads."""

import asyncio
import gzip
import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from aiohttp import hdrs, web

from bot.web.home_screen import ICONS, manifest
from render.art.theme import THEMES, colours_of
from render.pictures.deck import SCALES, STRIPS, deck_strip, icon
from render.text.language import ENGLISH, LOCALES, call_in, languages, load
from render.text.page import first_words, language_tag, page_words
from solitaire.service.errors import WorkerFailedError
from solitaire.service.ports import Workers

_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".png": "image/png",
}
_ASK_AGAIN = {"Cache-Control": "no-cache"}
_FOR_GOOD = {
    "Cache-Control": "public, max-age=31536000, immutable",
    # An Activity's frame may have an opaque origin, to which even these modules are foreign.
    "Access-Control-Allow-Origin": "*",
}
_PICTURES: dict[str, Callable[[], bytes]] = {
    f"{kind}-{number}-{scale}-{name}.webp": partial(deck_strip, theme, scale, kind, name)
    for number, theme in enumerate(THEMES)
    for scale in SCALES
    for kind, name in STRIPS
} | {name: partial(icon, size) for name, size in ICONS.items()}


def add_page(
    app: web.Application, workers: Workers, meta: Mapping[str, str], path: str = "/"
) -> str:
    """`path` is that of the table's public address. Returns the folder of the page's files."""
    page = _Page(workers, meta, path)
    app.router.add_get("/", page.index)
    app.router.add_get("/manifest.json", page.manifest)
    app.router.add_get("/notifier.js", page.notifier)
    app.router.add_get(f"/{page.folder}{{name}}", page.asset)
    return page.folder


class _Page:
    def __init__(self, workers: Workers, meta: Mapping[str, str], path: str) -> None:
        self._workers, self._path = workers, path
        self._texts = _read((files("bot.web") / "static").iterdir())
        self._words = {f"words-{call_in(one, language_tag)}.json": one for one in languages()}
        self._texts[f"words-{ENGLISH}.json"] = _words_in(ENGLISH)
        self._texts["themes.css"] = _themes_css().encode()
        # The cards are drawn only when asked for, so the code that draws them stands for them.
        art = _read([*files("render.art").iterdir(), files("render.pictures") / "deck.py"])
        catalogues = _read(LOCALES.iterdir())  # and these for the other languages
        digest = hashlib.sha256(repr(sorted((art | catalogues | self._texts).items())).encode())
        self.folder = f"static/{digest.hexdigest()[:12]}/"
        tags = (f'<meta name="{escape(k)}" content="{escape(v)}">' for k, v in meta.items())
        html = self._texts.pop("index.html").decode().replace("static/", self.folder)
        self._html = html.replace("<!-- meta -->", "".join(tags))
        self._zipped = {name: gzip.compress(text, mtime=0) for name, text in self._texts.items()}
        self._pictures: dict[str, bytes] = {}
        self._drawing = asyncio.Lock()

    async def index(self, request: web.Request) -> web.Response:
        headers = {"Cache-Control": "no-store"}
        html = self._html.replace('lang="en"', f'lang="{language_tag()}"', 1)
        for key, text in first_words().items():
            html = html.replace(f"{{{key}}}", escape(text))
        # Or at /cards, with no slash, the page would look for its files in /. Discord's frame
        # has the table at the root of an address of its own.
        base = "/" if "frame_id" in request.query else self._path
        html = html.replace("<head>", f'<head>\n<base href="{escape(base)}">', 1)
        return web.Response(text=html, content_type="text/html", headers=headers)

    async def manifest(self, _request: web.Request) -> web.Response:
        return web.json_response(manifest(self.folder), headers=_ASK_AGAIN)

    async def notifier(self, _request: web.Request) -> web.Response:
        """A service worker keeps its address, and reaches only the pages at or below it."""
        headers = _ASK_AGAIN | {"Content-Type": _TYPES[".js"]}
        return web.Response(body=self._texts["notifier.js"], headers=headers)

    async def asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name in self._words and name not in self._texts:
            await load(self._words[name])
            self._texts[name] = _words_in(self._words[name])
            self._zipped[name] = gzip.compress(self._texts[name], mtime=0)
        kind = _TYPES.get(PurePath(name).suffix)
        if not kind or not (name in self._texts or name in _PICTURES):
            raise web.HTTPNotFound
        headers = _FOR_GOOD | {"Content-Type": kind}
        if name in _PICTURES:
            return web.Response(body=await self._picture(name), headers=headers)
        headers["Vary"] = "Accept-Encoding"
        if "gzip" not in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            return web.Response(body=self._texts[name], headers=headers)
        return web.Response(body=self._zipped[name], headers=headers | {"Content-Encoding": "gzip"})

    async def _picture(self, name: str) -> bytes:
        if name not in self._pictures:
            async with self._drawing:
                if name not in self._pictures:
                    try:
                        picture = await self._workers.posters.run(_PICTURES[name])
                    except WorkerFailedError:
                        raise web.HTTPServiceUnavailable from None
                    self._pictures[name] = picture
        return self._pictures[name]


def _words_in(language: str) -> bytes:
    return json.dumps(call_in(language, page_words), ensure_ascii=False).encode()


def _read(entries: Iterable[Traversable]) -> dict[str, bytes]:
    return {entry.name: entry.read_bytes() for entry in entries if entry.is_file()}


def _themes_css() -> str:
    """Each theme's colours as custom properties. The first also holds until one is chosen."""
    rules = []
    for number, theme in enumerate(THEMES):
        colours = colours_of(theme)
        named = {name: one for name, one in vars(colours).items() if isinstance(one[0], int)}
        named |= {f"seat-{seat}": colour for seat, colour in enumerate(colours.emblems)}
        values = "".join(f"--{name}:#{bytes(colour).hex()};" for name, colour in named.items())
        selector = f':root[data-theme="{number}"]' if number else ":root"
        rules.append(f"{selector}{{{values}color-scheme:{'light' if theme.light else 'dark'}}}")
    return "\n".join(rules)
