"""Players, what they prefer, and where they ask from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# Ids that no Discord user has. None is above DELETED.
COMPUTER = -1
DELETED = 0
ANYONE = -2  # the empty seat of an open challenge

DELETED_NAME = "Deleted player"

NO_SERVER = 0


@dataclass(frozen=True)
class Preferences:
    moving: Literal["moves", "piles"] = "moves"
    autoplay: bool = True
    end_turn: Literal["relaxed", "always", "never"] = "relaxed"
    pings: bool = True
    four_colour: bool = False
    high_contrast: bool = False
    light: bool = False
    text_only: bool = False


class Player(NamedTuple):
    id: int
    name: str
    preferences: Preferences = Preferences()


class Request(NamedTuple):
    """One interaction. Its id makes a repeat harmless, and names any game that it starts."""

    id: int
    player: Player
    guild_id: int
    channel_id: int
