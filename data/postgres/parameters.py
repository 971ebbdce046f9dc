"""From a PostgreSQL URL to libpq's parameters.

libpq reads the hosts, and decides which parameters exist and what they mean. This file adds what
hosts write and libpq would refuse: passwords with no percent-encoding, and other drivers' words.
"""

import re
from urllib.parse import parse_qsl, unquote

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

_PARTS = re.compile(
    r"""
    (?: (?! [^/@]*:[0-9]+/[^?@]*\?[^@]*= )   # not HOST:PORT/NAME?user=me@server
        (?P<user>[^:/]*) (?: :(?P<password>[^@]*(?:@[^/?@]*)*) )? @ )?
    (?P<hosts>[^/?]*) (?: /(?P<dbname>[^?]*) )? (?: \?(?P<query>.*) )?
    """,
    re.VERBOSE | re.DOTALL,
)
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # weakest first
_SSL_WORDS = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
# These tune another driver's pool or statement cache. None says where or how safely to connect.
_NOT_NEEDED = {
    *("pgbouncer", "connection_limit", "pool_timeout", "socket_timeout", "supa"),
    *("timeout", "command_timeout", "statement_cache_size", "prepared_statement_cache_size"),
}
_UNREADABLE = "has a host or port that can't be read. In a password, write @ as %40"


def parameters_of(address: str) -> dict[str, str]:
    """`address` is what follows `://`. A `ValueError` quotes no value: one might be a secret."""
    parts = _PARTS.fullmatch(address)
    if not parts or re.search("@.*[:/]", parts["dbname"] or ""):
        raise ValueError(_UNREADABLE)
    found = _hosts(parts["hosts"])
    found |= {name: unquote(parts[name]) for name in ("user", "password", "dbname") if parts[name]}
    pairs = parse_qsl(parts["query"] or "", keep_blank_values=True)
    for name, value in pairs:
        found |= _translated(name, value)
    if modes := [_ssl_mode(value) for name, value in pairs if name in ("ssl", "sslmode") and value]:
        found["sslmode"] = max(modes, key=_SSL_MODES.index)
    return found


def _hosts(text: str) -> dict[str, str]:
    try:
        found = {key: str(one) for key, one in conninfo_to_dict(f"postgresql://{text}").items()}
    except (ProgrammingError, UnicodeError):
        raise ValueError(_UNREADABLE) from None
    if not re.fullmatch("[0-9,]*", found.get("port", "")):
        raise ValueError(_UNREADABLE)
    return found


def _ssl_mode(text: str) -> str:
    mode = _SSL_WORDS.get(text.lower(), text.lower().replace("_", "-"))
    if mode not in _SSL_MODES:
        raise ValueError(f"has an sslmode that is none of {', '.join(_SSL_MODES)}")
    return mode


def _translated(name: str, value: str) -> dict[str, str]:
    if not re.fullmatch(r"[\w.-]+", name, re.ASCII) or not (value or _is_known(name)):
        raise ValueError("must have NAME=VALUE after its ?. In a password, write @ as %40")
    if not value or name in _NOT_NEEDED or name == "ssl" or (name, value) == ("schema", "public"):
        return {}
    if name in ("schema", "currentSchema", "search_path"):
        raise ValueError(f"has the parameter {name}: write options=-csearch_path%3DNAME")
    if name != "servicefile" and not _is_known(name):
        # Passing over it could drop a demand such as sslaccept=strict.
        raise ValueError(
            f"has the parameter {name}, which libpq does not know. "
            "Take it out, or use libpq's name for it"
        )
    return {name: value}


def _is_known(name: str) -> bool:
    try:
        return name in conninfo_to_dict(f"{name}=x")
    except ProgrammingError:
        return False
