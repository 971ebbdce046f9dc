"""`TABLE_URL` and its like: from what a host types to the address as a browser writes it."""

import ipaddress
import re
from contextlib import suppress

from yarl import URL

_EXAMPLE = "such as https://cards.example.org"
_LONGEST = 400  # a link button holds 512 characters, and the token needs some


def table_address(typed: str) -> str:
    """It ends in a slash, and its origin is what a browser sends. Raises `ValueError`."""
    url = _web_address(typed)
    if url is None or re.search(r"[\s\\]", typed):
        raise ValueError(f"must be an address {_EXAMPLE}")
    host = url.raw_host or ""
    if url.user or url.password or url.query_string or url.fragment or url.port == 0:
        raise ValueError(f"must be only an address {_EXAMPLE}, with no login, ? or #")
    if host in ("0.0.0.0", "::"):
        raise ValueError(f"is the address that players open, {_EXAMPLE}. {host} fits TABLE_HOST")
    if url.scheme == "http" and not is_loopback(host):
        raise ValueError(
            "must start with https://, or sign-ins would cross the network in the clear. "
            "docs/hosting/table.md shows how to get such an address"
        )
    if "://" not in typed and is_loopback(host):
        url = URL(f"http://{typed}")
    return _fitting(str(url.origin()) + re.sub("/+", "/", f"{url.raw_path}/"))


def page_address(typed: str) -> str:
    """Of a page of the host's own, as a link button takes it. Raises `ValueError`."""
    url = _web_address(typed)
    if url is None or url.user or url.password:
        raise ValueError("must be the address of a page, such as https://example.org/privacy")
    return _fitting(str(url))


def _web_address(typed: str) -> URL | None:
    with suppress(ValueError):
        url = URL(typed if "://" in typed else f"https://{typed}")
        if url.scheme in ("http", "https") and _is_host(url.raw_host or ""):
            return url
    return None


def _fitting(address: str) -> str:
    if len(address) > _LONGEST:
        raise ValueError(f"must have at most {_LONGEST} characters, to fit in a button")
    return address


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_host(host: str) -> bool:
    """A single word is a slip, such as `true` or a port: players could not reach it."""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return bool(re.fullmatch(r"localhost|([\w-]+\.)+[a-z][\w-]*\.?", host))
    return True
