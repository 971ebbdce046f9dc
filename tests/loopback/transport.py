"""The way of a REST request: read, checked, perhaps held up or failed, answered and logged."""

import asyncio
import re
import time
import traceback
from urllib.parse import parse_qsl

import orjson
from aiohttp import web

from tests.loopback.faults import ApiError, next_fault
from tests.loopback.rest import Request, find_route
from tests.support.limits import MAX_FILE_BYTES, LimitError, check_payload


async def serve(discord, http):
    try:
        raw = await http.read()
    except ConnectionError:  # the bot was killed half way
        return web.Response(status=400)
    received_at = time.monotonic()
    path = http.path.removeprefix("/api/v10")
    if not (found := find_route(http.method, path)):
        discord.violations.append(f"{http.method} {path} is not served")
        return _respond(404, ApiError(404).body)
    name, handler, arguments = found
    body, files = _read_body(http.headers.get("Content-Type", ""), raw)
    request = Request(name, http.method, path, body, received_at, files, dict(http.query))
    is_named = re.match(r"DiscordBot \(\S+,? \S+\)", http.headers.get("User-Agent", ""))
    # discord.py itself sends none with an interaction's token.
    if not is_named and not path.startswith(("/interactions/", "/webhooks/")):
        discord.violations.append(f"{name}: the User-Agent is not a bot's")
    try:
        _check(discord, request, http.headers.get("Authorization", ""))
        result = await _run(discord, request, handler, arguments)
        request.status = 204 if result is None else 200
    except ApiError as error:
        result, request.status, request.code = error.body, error.status, error.body["code"]
    except Exception:
        # discord.py would quietly retry the 500, and hide a bug in this package.
        discord.violations.append(traceback.format_exc())
        raise
    request.files = []
    discord.requests.append(request)
    discord.counts[name, request.status] += 1
    return _respond(request.status, result)


def _check(discord, request, authorization):
    has_own_token = request.path.startswith(("/interactions/", "/webhooks/", "/oauth2/token"))
    if request.route == "login" and authorization.startswith("Bearer "):
        request.bearer = authorization.removeprefix("Bearer ")
        has_own_token = request.bearer in discord.access_tokens
    if not has_own_token and not discord.accepts(authorization.removeprefix("Bot "), "rest"):
        raise ApiError(401)
    if any(len(data) > MAX_FILE_BYTES for _, data in request.files):
        discord.violations.append(f"{request.route}: a file is over 10 MiB")
        raise ApiError(40005)
    if discord.check_limits:
        try:
            check_payload(request.method, request.path, request.body)
        except LimitError as error:
            discord.violations.append(f"{request.route}: {error}")


async def _run(discord, request, handler, arguments):
    fault = next_fault(discord.faults, request.route, bool(request.files))
    if fault and fault.delay:
        await asyncio.sleep(fault.delay)
    if not fault or not fault.error:
        return handler(discord, request, *arguments)
    if fault.applied:
        handler(discord, request, *arguments)
    raise ApiError(fault.error, fault.retry_after, fault.is_global)


def _read_body(content_type, raw):
    """Splits a form by hand: aiohttp's reader would cost a benchmark more than all the rest."""
    if "urlencoded" in content_type:
        return dict(parse_qsl(raw.decode())), []
    if "multipart" not in content_type:
        return orjson.loads(raw) if raw else None, []
    body, files = None, []
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    for part in raw.split(b"--" + boundary)[1:-1]:
        head, _, data = part[:-2].partition(b"\r\n\r\n")
        if filename := re.search(rb'filename="([^"]*)"', head):
            files.append((filename[1].decode(), data))
        else:
            body = orjson.loads(data)
    return body, files


def _respond(status, result):
    if result is None:
        return web.Response(status=status)
    # discord.py wants exactly this type, and takes a 429 without `Via` for a Cloudflare ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    if status == 200:
        # Without these it sends only one request at a time on each route.
        headers |= {
            "X-RateLimit-Limit": "50",
            "X-RateLimit-Remaining": "49",
            "X-RateLimit-Reset-After": "1",
        }
    return web.Response(status=status, body=orjson.dumps(result), headers=headers)
