"""A race as it is stored. Its games are ordinary ones, of a kind that is `InRace`."""

from dataclasses import dataclass, field
from typing import Literal

from solitaire.rules.deals import Deal
from solitaire.rules.variants import SIMULTANEOUS, SOLO_VARIANTS, Variant
from solitaire.service.addresses import Address
from solitaire.service.games.model import End, Source
from solitaire.service.players.model import Player
from solitaire.service.posts.model import PostId
from solitaire.service.races.clock import RaceClock, Run
from solitaire.service.ratings.model import RatingChange, Unrated

Style = Literal["same-deal", "simultaneous"]
RaceStatus = Literal["open", "countdown", "running", "over", "expired", "called off"]
LIVE: tuple[RaceStatus, ...] = ("open", "countdown", "running")

MOST_RACERS: dict[Style, int] = {"same-deal": 25, "simultaneous": max(SIMULTANEOUS)}
LEAST_MINUTES, MOST_MINUTES = 3, 60
RACE_CARD, START_CALL = "race", "race start"  # its kinds of post


def card_of(race_id: int) -> PostId:
    return PostId(RACE_CARD, race_id)


@dataclass(frozen=True)
class Terms:
    style: Style = "same-deal"
    key: str = "klondike"  # the solo game of a same-deal race
    minutes: int = 10

    @property
    def is_simultaneous(self) -> bool:
        return self.style == "simultaneous"

    @property
    def variant(self) -> Variant:
        """Of a simultaneous race, as if it were full."""
        return SIMULTANEOUS[self.most] if self.is_simultaneous else SOLO_VARIANTS[self.key]

    @property
    def most(self) -> int:
        return MOST_RACERS[self.style]


@dataclass
class Entry:
    player: Player
    game_id: int | None = None  # None before the start, and for a computer on a deal of its own
    seat: int = 0
    # As last copied from its game. A computer's same-deal run is played out beforehand.
    run: Run = field(default_factory=Run)
    place: int | None = None
    rating: RatingChange | None = None


@dataclass
class Particulars:
    """All that no query looks at. A new field needs a default, and no migration."""

    terms: Terms
    expires_at: int
    counted_from: int  # of the wait for players
    clock: RaceClock | None = None
    end: End | None = None
    ended: int = 0  # an offset
    unrated: Unrated | None = None
    source: Source | None = None  # told in the commit that ends the race
    sequel_id: int | None = None  # the latest that Again has called after it, with no channel


@dataclass
class Race:
    id: int
    status: RaceStatus
    guild_id: int
    channel_id: int | None  # None for one that was called at the live table
    created_at: int
    entries: list[Entry]  # in the order of joining
    deal: Deal | None  # of a same-deal race. Only its games keep it after the start
    particulars: Particulars
    message_id: int | None = None  # its card
    revision: int = 0
    wake_at: int | None = None
    visited: int | None = None  # see `Address`

    @property
    def address(self) -> Address | None:
        if self.channel_id is None:
            return None
        return Address(self.guild_id, self.channel_id, self.message_id, self.visited)

    @property
    def has_card(self) -> bool:
        """One that has a source leaves its channel free for another."""
        return self.channel_id is not None and self.particulars.source is None

    @property
    def shard_key(self) -> int | None:
        return self.address.discords_id if self.address else None

    @property
    def terms(self) -> Terms:
        return self.particulars.terms

    @property
    def people(self) -> list[Entry]:
        """The first of them is the caller."""
        return [entry for entry in self.entries if entry.player.is_person]

    def entry_of(self, player_id: int | None) -> Entry | None:
        return next((entry for entry in self.people if entry.player.id == player_id), None)

    @property
    def game_ids(self) -> list[int]:
        return sorted({entry.game_id for entry in self.entries if entry.game_id})
