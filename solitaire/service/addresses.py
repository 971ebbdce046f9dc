"""Where in chat a game is shown, and which process looks after that place."""

from typing import NamedTuple

NO_SERVER = 0
EVERYONE = -1  # in place of a seat


class Address(NamedTuple):
    guild_id: int
    channel_id: int
    message_id: int | None = None  # None until the message has been sent


class Display(NamedTuple):
    """A chat message that shows a game."""

    game_id: int
    audience: int  # the one seat that can see it, or EVERYONE
    address: Address
    shown: int = -1  # the game's revision that it shows
    wanted: int = 0  # the last revision that changed what it should show
    due_at: int | None = None  # when it next needs a redraw or a reminder
    failures: int = 0  # in a row
    reminder_id: int | None = None  # the message that the next reminder replaces

    @property
    def is_private(self) -> bool:
        return self.audience != EVERYONE


class CaughtUp(NamedTuple):
    """A display has been brought up to a revision, and is next due at this time if at all."""

    game_id: int
    revision: int
    due_at: int | None


class Shards(NamedTuple):
    """The servers that one process answers for."""

    total: int = 1
    ids: tuple[int, ...] = (0,)
    without: tuple[int, ...] = ()  # servers that are left out
    only: tuple[int, ...] | None = None  # or the servers that are not
