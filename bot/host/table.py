"""The live table, as the settings ask for it."""

import socket
from contextlib import AbstractAsyncContextManager

from discord.http import Route
from yarl import URL

from bot.chat.pages.table import Entrance
from bot.host.settings import Settings
from bot.host.table_address import is_loopback
from bot.web.activity import add_activity
from bot.web.activity_exchange import Application, Exchange
from bot.web.app import Site, make_app, serve
from bot.web.policies import Policies
from bot.web.proof import add_proof
from render.text.policies import DOCUMENTS, Host
from solitaire.service.context import Service


def entrance_of(settings: Settings) -> Entrance | None:
    if settings.table_url is None:
        return None
    return Entrance(settings.table_url, has_activity=_application_of(settings) is not None)


def policy_links(settings: Settings) -> dict[str, str]:
    """The address of each of `DOCUMENTS` that has one."""
    served = {name: settings.table_url + name for name in DOCUMENTS} if settings.table_url else {}
    return served | _own_pages(settings)


def _own_pages(settings: Settings) -> dict[str, str]:
    named = {"privacy": settings.privacy_url, "terms": settings.terms_url}
    # One that names the table's own page would only redirect to itself.
    return {
        name: url
        for name, url in named.items()
        if url and url.partition("?")[0] != f"{settings.table_url}{name}"
    }


def serve_table(service: Service, settings: Settings) -> AbstractAsyncContextManager[int]:
    assert settings.table_url
    policies = Policies(Host(settings.run_by, settings.backup_days), _own_pages(settings))
    site = Site(settings.table_url, policies=policies)
    if application := _application_of(settings):
        # On iOS the frame may have no origin of its own, and then says "null".
        origins = (f"https://{application.id}.discordsays.com", "null")
        meta = {"discord-client-id": str(application.id), "address": site.url}
        app = make_app(service, site._replace(meta=meta, activity_origins=origins))
        add_activity(app, service, Exchange(application, site.url).visitor)
    else:
        app = make_app(service, site)
    add_proof(app, settings.required_token())
    return serve(app, settings.table_host, settings.table_port)


def _application_of(settings: Settings) -> Application | None:
    secret, its_id = settings.discord_client_secret, settings.application_id
    if not (secret and its_id):
        return None
    return Application(its_id, secret.get_secret_value(), settings.required_token(), Route.BASE)


def doubts(settings: Settings) -> list[str]:
    """About settings that work, but probably not as they were meant."""
    if settings.table_url is None:
        given = {"discord_client_secret", "table_host", "table_port"} & settings.model_fields_set
        return [f"{name.upper()} does nothing without TABLE_URL." for name in sorted(given)]
    url, found = URL(settings.table_url), []
    if is_loopback(url.host or ""):
        found.append(f"TABLE_URL names {url.host}, so only players at this machine can open it.")
        if url.scheme == "https":
            found.append("The table speaks plain HTTP, so TABLE_URL needs a proxy, or http://.")
        elif url.port != settings.table_port:
            found.append(
                f"TABLE_URL has port {url.port}, but TABLE_PORT is {settings.table_port}. "
                "Make them the same, unless something forwards one to the other."
            )
    return found


def try_port(settings: Settings) -> None:
    """Raises `OSError` as `serve_table` would."""
    family = socket.AF_INET6 if ":" in settings.table_host else socket.AF_INET
    socket.create_server((settings.table_host, settings.table_port), family=family).close()
