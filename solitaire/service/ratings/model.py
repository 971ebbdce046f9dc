"""A rating, and a line of the ledger."""

from typing import Literal, NamedTuple

Pool = Literal["match", "race"]  # each has its own ratings, and is the key of a tally
# Why a result is not rated, where it would otherwise be.
Unrated = Literal["idle", "level", "short", "guest", "voided"]

FIRST_RATING = 1000
_SCALE = 25

SHORT_BELOW = 10  # moves of progress
SHORT_EVERY = 7 * 24 * 3600  # seconds between two rated short games of the same people
SETTLED_AFTER, SETTLED_AGAINST = 5, 3  # rated results, and different people


class Skill(NamedTuple):
    """By default a newcomer's."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + _SCALE * (self.mu - 3 * self.sigma))


class Rating(NamedTuple):
    """A player's rated results in one pool of one server."""

    player_id: int
    name: str
    skill: Skill = Skill()
    won: int = 0
    lost: int = 0
    drawn: int = 0
    provisional: bool = True

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn


class RatingChange(NamedTuple):
    before: int
    after: int
    provisional: bool = False


class Result(NamedTuple):
    """A finished match or race."""

    pool: Pool
    id: int
    guild_id: int
    at: int


class Finish(NamedTuple):
    """How one person came out of a result."""

    seat: int  # in a race, the number of their entry
    player_id: int
    place: int
    home: int
    won: bool
    drawn: bool = False
    before: Skill | None = None  # None if they were not rated
    # The player's results in the server were removed, or their data deleted. For the sake of
    # their rivals, they keep the skill that they had then.
    detached: bool = False
