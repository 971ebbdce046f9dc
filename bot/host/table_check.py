"""Going through `TABLE_URL` as a player would, for `check --table` and for the running bot."""

import logging
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

import aiohttp
from aiohttp import hdrs
from yarl import URL

from bot.host.settings import Settings
from bot.web.proof import proof

log = logging.getLogger(__name__)

PATIENCE = 10.0  # seconds, for each request
_LARGEST = 2**20  # bytes of an answer that are read
_ASSET = re.compile(r'(?:href|src)="(static/\w+/[\w-]+\.(js|css))"')
_TYPES = {"js": "text/javascript", "css": "text/css"}
_WHILE_IN_ORDER = 600  # seconds between the running bot's visits


class Finding(NamedTuple):
    step: str
    cure: str | None = None  # if it failed


class _Answer(NamedTuple):
    status: int
    kind: str
    text: str
    location: URL | None


class _FailedError(Exception):
    """Its text is the cure."""


async def visit_table(settings: Settings, http: aiohttp.ClientSession) -> AsyncIterator[Finding]:
    visit = _Visit(settings, http)
    # Past a stranger's page, the other steps would only mislead.
    needed = {"Load the page": visit.page, "See that this bot answers": visit.identity}
    others = {
        "Load its scripts and styles": visit.assets,
        "Post from the page's origin": visit.origin,
        "Talk through a WebSocket": visit.socket,
    }
    if visit.url.path != "/":
        others["Open it without the last slash"] = visit.without_slash
    for step, take in (needed | others).items():
        try:
            await take()
        except (_FailedError, aiohttp.ClientError, TimeoutError) as error:
            yield Finding(step, visit.cure_for(error))
            if step in needed:
                return
        else:
            yield Finding(step)


class _Visit:
    def __init__(self, settings: Settings, http: aiohttp.ClientSession) -> None:
        assert settings.table_url
        self.url, self._token = URL(settings.table_url), settings.required_token()
        self._http, self._origin, self._html = http, str(self.url.origin()), ""
        self._point_it = f"Point the proxy or tunnel at the bot's port {settings.table_port}."

    async def page(self) -> None:
        status, _, self._html, location = await self._ask(self.url)
        if location:
            raise _FailedError(
                f"It leads on to {location.with_query(None)}. If that is the table, make it "
                "TABLE_URL. If it is a login, take that off: the table has its own."
            )
        if status in (401, 403, 407):
            raise _FailedError(f"Something in front of it refuses visitors ({status}). Open it up.")
        if status >= 500:
            raise _FailedError(
                f"The proxy or tunnel can't reach the bot ({status}). {self._point_it} "
                "In a container, set TABLE_HOST=0.0.0.0."
            )
        if not _ASSET.search(self._html):
            raise _FailedError(
                f"The answer ({status}) is not the table's page. Check the name and the path in "
                f"TABLE_URL. {self._point_it}"
            )

    async def identity(self) -> None:
        challenge = secrets.token_hex(16)
        answer = await self._ask(self.url / "proof" / challenge)
        if answer.status != 200:
            raise _FailedError(
                f"Only the page gets through ({answer.status}). Have the proxy pass on all that "
                f"is under {self.url.path}. If the bot is of an older version, restart it."
            )
        if answer.text != proof(self._token, challenge):
            raise _FailedError(
                "Another bot answers, and would be sent your players' links. Mend TABLE_URL, or "
                "the port that it leads to. If DISCORD_TOKEN has changed, restart the bot."
            )

    async def assets(self) -> None:
        for path, suffix in _ASSET.findall(self._html):
            answer = await self._ask(self.url / path)
            if (answer.status, answer.kind) != (200, _TYPES[suffix]):
                raise _FailedError(
                    f"{path} gives {answer.status}, as {answer.kind}. Have the proxy pass static/ "
                    "on to the bot, and not look for such files itself."
                )

    async def origin(self) -> None:
        answer = await self._ask(self.url / "proof" / "origin", hdrs.METH_POST)
        if answer.text != proof(self._token, "origin"):
            raise _FailedError(
                f"It is refused ({answer.status}). If TABLE_URL has changed, restart the bot. "
                "Otherwise have the proxy pass on posts, with their Origin header as it is."
            )

    async def socket(self) -> None:
        """With no session, the bot's answer to a hello is to close in good order."""
        timeout = aiohttp.ClientWSTimeout(ws_receive=PATIENCE, ws_close=1)
        try:
            async with self._http.ws_connect(
                self.url / "socket", origin=self._origin, timeout=timeout
            ) as line:
                await line.send_json({"type": "hello", "session": ""})
                is_heard = (await line.receive()).type is aiohttp.WSMsgType.CLOSE
        except aiohttp.WSServerHandshakeError as error:
            raise _FailedError(
                _NO_SOCKET.get(error.status, _NO_UPGRADE).format(status=error.status)
            ) from None
        except (TimeoutError, ConnectionError):
            is_heard = False
        if not is_heard:
            raise _FailedError("Nothing comes back. Turn WebSockets on in the proxy or tunnel.")

    async def without_slash(self) -> None:
        bare = self.url.with_path(self.url.path.removesuffix("/"))
        answer = await self._ask(bare)
        if answer.location != self.url and not _ASSET.search(answer.text):
            raise _FailedError(
                f"{bare} does not lead to the table. Have the proxy pass it on too, or redirect "
                f"it. In Caddy: redir {bare.raw_path} {self.url.raw_path}"
            )

    async def _ask(self, url: URL, method: str = hdrs.METH_GET) -> _Answer:
        headers = {hdrs.ORIGIN: self._origin} if method == hdrs.METH_POST else {}
        async with self._http.request(method, url, headers=headers, allow_redirects=False) as got:
            body = b""
            while len(body) < _LARGEST and (chunk := await got.content.readany()):
                body += chunk
            onward = got.headers.get(hdrs.LOCATION) if 300 <= got.status < 400 else None
        location = None
        with suppress(ValueError):
            location = url.join(URL(onward)) if onward else None
        return _Answer(got.status, got.content_type, body.decode(errors="replace"), location)

    def cure_for(self, error: Exception) -> str:
        host = self.url.host
        match error:
            case _FailedError():
                return str(error)
            case aiohttp.ClientConnectorDNSError():
                return (
                    f"The name {host} is not known. Check its spelling and its DNS record. "
                    "A new one can take ten minutes."
                )
            case aiohttp.ClientConnectorCertificateError():
                cause = getattr(error.certificate_error, "verify_message", "")
                return (
                    f"Its certificate is not trusted ({cause}). The proxy needs one for {host}, "
                    "and to get that, ports 80 and 443 open."
                )
            case aiohttp.ClientSSLError():
                return (
                    "HTTPS fails there. The proxy has no certificate yet, and its log says why. "
                    "Or TABLE_URL names the bot's own port, which speaks plain HTTP."
                )
            case aiohttp.ClientConnectorError():
                return (
                    f"Nothing listens at {host}, port {self.url.port}. Start the proxy or tunnel, "
                    "and open that port."
                )
            case TimeoutError():
                return (
                    f"No answer came in {PATIENCE:g} s. Open port {self.url.port} in the firewall. "
                    "Some routers don't let a machine reach its own public address: try a phone."
                )
        return f"The connection broke off ({type(error).__name__}). {self._point_it}"


_NO_UPGRADE = (
    "The proxy does not pass WebSockets on ({status}). nginx needs proxy_http_version 1.1, "
    "and the headers Upgrade and Connection."
)
_NO_SOCKET = {
    403: "It is refused ({status}). Have the proxy allow WebSockets, and keep their Origin header.",
    503: "The table is full ({status}). Raise the limit on open files, or add a process.",
}


def new_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=PATIENCE))


class TableWatch:
    """Logs when the address stops working, and when it works again."""

    def __init__(self, settings: Settings, clock: Callable[[], float] = time.monotonic) -> None:
        self._settings, self._clock = settings, clock
        self._due = 0.0
        self._last: list[Finding] | None = None
        self._logged: list[Finding] | None = None

    async def run(self) -> None:
        """Call it often. A failure counts the second time, as a proxy may still be starting."""
        if self._clock() < self._due:
            return
        async with new_session() as http:
            failed = [one async for one in visit_table(self._settings, http) if one.cure]
        is_sure, self._last = not failed or bool(self._last), failed
        if not is_sure:
            return
        self._due = self._clock() + _WHILE_IN_ORDER
        url = self._settings.table_url
        if failed != self._logged:
            for step, cure in failed:
                log.warning("The table fails at %s. %s: %s", url, step, cure)
            if not failed:
                log.info("The table works at %s", url)
        self._logged = failed
