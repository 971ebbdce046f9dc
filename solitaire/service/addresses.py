"""Where in chat a game is shown, and which process looks after that place."""

from typing import NamedTuple

# A `guild_id` is always of a server that has the bot, and so has ratings, standings and settings.
NO_SERVER = 0
NO_SHARD = -1  # of what is played outside chat, which any process looks after

EVERYONE = -1  # in place of a seat


class Address(NamedTuple):
    guild_id: int
    channel_id: int
    message_id: int | None = None  # None until the message has been sent
    # Set where a player's own app has brought the bot along, and it can only answer: to the id of
    # a server that lacks the bot, or to NO_SERVER in a chat between people.
    visited: int | None = None

    @property
    def is_visit(self) -> bool:
        return self.visited is not None

    @property
    def is_direct(self) -> bool:
        """One player is alone there with the bot."""
        return not (self.guild_id or self.is_visit)

    @property
    def discords_id(self) -> int:
        """Of the server, whether it has the bot or not. It picks the shard."""
        return self.visited or self.guild_id


class BoardId(NamedTuple):
    """A game has one board in chat, but a simultaneous game has one for each seat."""

    game_id: int
    seat: int = 0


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
    def board(self) -> BoardId:
        return BoardId(self.game_id, max(0, self.audience))

    @property
    def is_private(self) -> bool:
        return self.audience != EVERYONE


class CaughtUp(NamedTuple):
    """A display has been brought up to a revision, and is next due at this time if at all."""

    board: BoardId
    revision: int
    due_at: int | None


class Shards(NamedTuple):
    """The servers that one process answers for."""

    total: int = 1
    ids: tuple[int, ...] = (0,)
    without: tuple[int, ...] = ()  # servers that are left out
    only: tuple[int, ...] | None = None  # or the servers that are not
