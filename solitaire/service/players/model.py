"""Players, what they prefer, and where they ask from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from solitaire.service.addresses import NO_SERVER
from solitaire.solver.players.racer import Speed

# Ids that no user has, and that are stored with no name. None is above DELETED.
COMPUTER = -1
DELETED = 0
ANYONE = -2  # the empty seat of an open challenge
RACERS: dict[int, Speed] = {-3: "slow", -4: "steady", -5: "quick"}  # the computer, in races

Felt = Literal["green", "blue", "red", "purple", "grey"]
Back = Literal["blue", "orange", "purple", "green", "red", "gold"]


@dataclass(frozen=True)
class Preferences:
    moving: Literal["moves", "piles"] = "moves"
    autoplay: bool = True
    end_turn: Literal["relaxed", "always", "never"] = "always"
    pings: bool = True
    four_colour: bool = False
    high_contrast: bool = False
    light: bool = False
    text_only: bool = False
    language: str = ""  # as chosen
    locale: str = ""  # the language of their Discord when last seen, unless that is English
    streak_reminder: bool = False
    # The rest are for the live table.
    one_tap: bool | None = None  # until the player has said
    left_handed: bool = False
    figures: bool = True  # time and moves
    sound: bool = True
    vibration: bool = True
    notify: bool = False
    felt: Felt = "green"
    back: Back = "blue"


class Player(NamedTuple):
    id: int
    name: str = ""
    preferences: Preferences = Preferences()


class Request(NamedTuple):
    """Who asks, and where. Its id makes a repeat harmless, and names any game that it starts."""

    id: int
    player: Player
    guild_id: int = NO_SERVER
    channel_id: int | None = None  # None outside chat


class SignIn(NamedTuple):
    """Who is at the live table, and what they came from."""

    player: Player
    guild_id: int = NO_SERVER
    game_id: int | None = None  # to open first; None is the game last played
    channel_id: int | None = None  # where their challenges and races are posted
    activity: str | None = None  # Discord's id of the Activity that they are in
