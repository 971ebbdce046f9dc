"""A server's settings, beside its schedule, and who is in it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

# Of a server's id and a player's. None if nobody can tell just now. Ask it through `membership`.
IsMember = Callable[[int, int], Awaitable[bool | None]]


async def nobody_leaves(_guild_id: int, _player_id: int) -> bool:
    """Where there is no Discord to ask."""
    return True


class Server(NamedTuple):
    guild_id: int
    threads: bool = False  # each match gets one, unless its challenge says otherwise
    private: bool = False  # likewise, solo boards are
    gave_up: str = ""  # the trouble over which its schedule was dropped
    language: str = ""  # of its shared messages, if not the one that it has in Discord
    champion_role: int = 0
    ping_role: int = 0  # hears of open challenges and races
