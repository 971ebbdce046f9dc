"""All that a player can ask of a game. Any front end hands these to `execute`."""

from dataclasses import dataclass

from solitaire.rules.moves import DRAW, Move


@dataclass(frozen=True)
class Play:
    """Moves and draws, as one step."""

    moves: tuple[Move, ...]


@dataclass(frozen=True)
class PlayTyped:
    """A typed row, up to its first entry that can't be played."""

    text: str


@dataclass(frozen=True)
class PlayFromStock:
    """Draw as far as a card that was seen before, and play it."""

    draws: int
    target: int


@dataclass(frozen=True)
class NextPlayable:
    """Draw until a card fits."""


@dataclass(frozen=True)
class AllHome:
    """Send home every card that can go."""


@dataclass(frozen=True)
class Hint:
    """Show the next move of a winning line."""


@dataclass(frozen=True)
class FollowHint:
    """Play what the hint shows."""


@dataclass(frozen=True)
class Undo:
    """Take back one action."""


@dataclass(frozen=True)
class Redo:
    """Take back an undo."""


@dataclass(frozen=True)
class Restart:
    """Go back to the deal."""


@dataclass(frozen=True)
class Rewind:
    """Go back to the last position that a hint knew to be winnable."""


@dataclass(frozen=True)
class Resign:
    """Give up."""


@dataclass(frozen=True)
class Count:
    """Offer to stop and count, or agree to the other's offer."""


@dataclass(frozen=True)
class PlayOn:
    """Turn down an offer to count, or take one's own back."""


@dataclass(frozen=True)
class Accept:
    """Take the seat that a challenge offers."""


@dataclass(frozen=True)
class Decline:
    """Turn a challenge down."""


@dataclass(frozen=True)
class Withdraw:
    """Take one's own challenge back."""


Moving = Play | PlayFromStock | NextPlayable | AllHome | FollowHint
OnTurn = Moving | PlayTyped | Hint | Undo | Redo | Restart | Rewind
AnyTime = Resign | Count | PlayOn
Answer = Accept | Decline | Withdraw
Command = OnTurn | AnyTime | Answer

# Those with no arguments. Buttons on old messages have these names, so they can't change.
NAMED: dict[str, Command] = {
    "draw": Play((DRAW,)),
    "next": NextPlayable(),
    "home": AllHome(),
    "hint": Hint(),
    "follow": FollowHint(),
    "undo": Undo(),
    "redo": Redo(),
    "restart": Restart(),
    "rewind": Rewind(),
    "resign": Resign(),
    "skip": Resign(),
    "count": Count(),
    "play-on": PlayOn(),
    "accept": Accept(),
    "decline": Decline(),
    "withdraw": Withdraw(),
}
