"""`privacy` and `terms`: plain pages that need no sign-in and no script."""

import re
from collections.abc import Mapping
from functools import partial
from html import escape
from types import MappingProxyType
from typing import NamedTuple

from aiohttp import web

from render.text.language import _, call_in, current, language_of, languages, load, speaking
from render.text.page import language_tag
from render.text.policies import DOCUMENTS, Document, Host, Section, label

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{assets}icon.svg">
<link rel="stylesheet" href="{assets}themes.css">
<link rel="stylesheet" href="{assets}policies.css">
</head>
<body>
<nav>{ways}</nav>
<main><h1>{title}</h1><p>{opening}</p>{sections}</main>
<footer>{languages}</footer>
</body>
</html>
"""


class Policies(NamedTuple):
    host: Host = Host()
    elsewhere: Mapping[str, str] = MappingProxyType({})  # the host's own pages, by name


def add_policies(app: web.Application, policies: Policies, assets: str) -> None:
    """`assets` is the folder of the page's files."""

    async def show(name: str, request: web.Request) -> web.Response:
        if name in policies.elsewhere:
            raise web.HTTPFound(policies.elsewhere[name])
        await load(language := language_of(request.query.get("language") or current()))
        with speaking(language):
            html = _page(name, DOCUMENTS[name](policies.host), assets)
        return web.Response(
            text=html, content_type="text/html", headers={"Cache-Control": "no-store"}
        )

    for name in DOCUMENTS:
        app.router.add_get(f"/{name}", partial(show, name))


def _page(name: str, document: Document, assets: str) -> str:
    ways = [f'<a href="./">{escape(_("Table"))}</a>']
    ways += (
        f'<a href="{other}?language={current()}">{escape(label(other))}</a>'
        for other in DOCUMENTS
        if other != name
    )
    translations = (
        f'<a href="?language={code}" lang="{call_in(code, language_tag)}">{escape(own_name)}</a>'
        for code, own_name in languages().items()
        if code != current()
    )
    return _PAGE.format(
        language=language_tag(),
        title=escape(document.title),
        assets=assets,
        ways="".join(ways),
        opening=escape(document.opening),
        sections="".join(map(_section, document.sections)),
        languages="".join(translations),
    )


def _section(section: Section) -> str:
    rows = "".join(
        f"<tr><{cell}>{_text(what)}</{cell}><{cell}>{_text(why)}</{cell}></tr>"
        for number, (what, why) in enumerate(section.rows)
        for cell in ["td" if number else "th"]
    )
    paragraphs = "".join(f"<p>{_text(one)}</p>" for one in section.paragraphs)
    return f"<h2>{escape(section.heading)}</h2>{rows and f'<table>{rows}</table>'}{paragraphs}"


def _text(sentence: str) -> str:
    return re.sub(r"`(.+?)`", r"<code>\1</code>", escape(sentence))
