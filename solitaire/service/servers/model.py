"""A server's settings, beside its schedule, and who is in it."""

from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import NamedTuple, Protocol

from solitaire.service.addresses import Address


class Right(IntEnum):
    """Of a member in a channel."""

    NONE = 0
    READ = 1
    POST = 2


# Ask these two through `membership`. Each gives None if nobody can tell just now.
RightIn = Callable[[Address, int], Awaitable[Right | None]]


class IsMember(Protocol):
    async def __call__(
        self, guild_id: int, player_id: int, trusted_for: float = ..., /
    ) -> bool | None:
        """An answer that is up to so many seconds old will do."""


async def nobody_leaves(_guild_id: int, _player_id: int, _trusted_for: float = 0) -> bool:
    """Where there is no Discord to ask."""
    return True


async def all_may_post(_address: Address, _player_id: int) -> Right:
    return Right.POST


class Server(NamedTuple):
    guild_id: int
    threads: bool = False  # each match gets one, unless its challenge says otherwise
    private: bool = False  # likewise, solo boards are
    gave_up: str = ""  # the trouble over which its schedule was dropped
    language: str = ""  # of its shared messages, if not the one that it has in Discord
    champion_role: int = 0
    ping_role: int = 0  # hears of open challenges and races
