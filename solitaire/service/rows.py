"""What is stored beside games: dailies, posts and results."""

from datetime import date
from typing import NamedTuple

from solitaire.rules.deals import Deal
from solitaire.rules.moves import Move


class Shards(NamedTuple):
    """The servers that one process answers for, by Discord's own sharding."""

    total: int = 1
    ids: tuple[int, ...] = (0,)


class DailyDeal(NamedTuple):
    day: date
    deal: Deal
    proof: tuple[Move, ...]
    grade: str
    score: float


class Attempt(NamedTuple):
    """A player's one ranked go at a daily."""

    key: str
    day: date
    game_id: int
    finished: bool = False
    won: bool = False
    hints: int = 0
    undos: int = 0
    moves: int = 0


class Schedule(NamedTuple):
    guild_id: int
    channel_id: int
    keys: tuple[str, ...]
    hour: int
    admin_id: int
    next_at: int
    trouble: str = ""  # why the last post failed


class Post(NamedTuple):
    """A day's card in one server. Without a message id, sending it was begun."""

    guild_id: int
    key: str
    day: date
    channel_id: int
    message_id: int | None = None


class Tally(NamedTuple):
    """A player's finished games of one kind: a solo game's key, `match` or `computer`."""

    key: str
    played: int
    won: int
    drawn: int
    best_home: int
    best_moves: int | None  # the fewest in a won solo game


class Member(NamedTuple):
    """A player's matches in one server. The skill is None before the first."""

    player_id: int
    name: str
    mu: float | None = None
    sigma: float | None = None
    rating: int | None = None
    won: int = 0
    lost: int = 0
    drawn: int = 0


class Rivalry(NamedTuple):
    opponent_id: int
    name: str
    won: int
    lost: int
    drawn: int


class Standing(NamedTuple):
    """Dailies won in one period, and what those wins took."""

    player_id: int
    name: str
    won: int
    hints: int
    undos: int
    moves: int
