"""Names, times and channels as Discord's markdown writes them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Moment(NamedTuple):
    """Shown in the reader's own time zone. `{when:R}` is relative, `t` a time, `f` a date too."""

    seconds: int

    def __format__(self, style: str) -> str:
        return f"<t:{self.seconds}:{style}>"


@lru_cache(maxsize=2048)  # a view names each player several times
def plain(name: str) -> str:
    """A name that is shown as it is: no markdown, mention, emoji code or link."""
    text = re.sub(r"([\\*_~`|<>\[\]()#-])", r"\\\1", name)
    text = re.sub(r"([@:<.])(?=\S)", "\\1\u200b", text)
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        return f"\u2068{text}\u2069"
    return text


def bold(text: str) -> str:
    return f"**{text}**"


def small(line: str) -> str:
    return f"-# {line}" if line else ""


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"
