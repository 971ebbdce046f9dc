"""Players, what they prefer, and where they ask from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from solitaire.service.addresses import NO_SERVER, Address
from solitaire.solver.players.racer import Speed

# A member has a Discord account, and a guest has come by a link. A vacant seat waits for anyone.
PlayerKind = Literal["member", "guest", "computer", "deleted", "vacant"]

# Ids that no person has, and that are stored with no name.
COMPUTER = -1
DELETED = 0
ANYONE = -2  # the empty seat of an open challenge
RACERS: dict[int, Speed] = {-3: "slow", -4: "steady", -5: "quick"}  # the computer, in races
NO_PERSONS: dict[int, PlayerKind] = {DELETED: "deleted", ANYONE: "vacant", COMPUTER: "computer"}
NO_PERSONS |= dict.fromkeys(RACERS, "computer")
GUEST_IDS = range(-(2**62), -(2**61))  # Discord's are all positive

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
    listed: bool = False  # to their server, while they are there
    left_handed: bool = False
    figures: bool = True  # time and moves
    sound: bool = True
    vibration: bool = True
    notify: bool = False
    reactions: bool = True  # those of others are shown
    felt: Felt = "green"
    back: Back = "blue"


class Player(NamedTuple):
    id: int
    name: str = ""
    preferences: Preferences = Preferences()

    @property
    def kind(self) -> PlayerKind:
        """It follows from the id, so no table and no sign-in can disagree with another."""
        return "guest" if self.id in GUEST_IDS else NO_PERSONS.get(self.id, "member")

    @property
    def is_person(self) -> bool:
        return self.kind in ("member", "guest")


def has_guest(players: Iterable[Player]) -> bool:
    return any(player.kind == "guest" for player in players)


class Request(NamedTuple):
    """Who asks, and where. Its id makes a repeat harmless, and names any game that it starts."""

    id: int
    player: Player
    guild_id: int = NO_SERVER
    channel_id: int | None = None  # None outside chat
    visited: int | None = None  # see `Address`

    @property
    def address(self) -> Address | None:
        if self.channel_id is None:
            return None
        return Address(self.guild_id, self.channel_id, visited=self.visited)

    def at(self, address: Address) -> "Request":
        return Request(self.id, self.player, address.guild_id, address.channel_id, address.visited)


START_PAGE = 0  # in place of a game to open first


class SignIn(NamedTuple):
    """Who is at the live table, and what they came from."""

    player: Player
    guild_id: int = NO_SERVER
    game_id: int | None = None  # to open first; None is the game last played
    channel_id: int | None = None  # where their challenges and races are posted
    activity: str | None = None  # Discord's id of the Activity that they are in
