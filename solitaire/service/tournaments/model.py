"""A tournament as it is stored. It holds no card, so front ends read it as it is."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from solitaire.service.addresses import Address
from solitaire.service.games.model import Source
from solitaire.service.instants import DAY, HOUR
from solitaire.service.players.model import Player
from solitaire.service.posts.model import PostId

FormatKey = Literal["cup", "swiss"]
Status = Literal["open", "break", "playing", "over", "called off"]
LIVE: tuple[Status, ...] = ("open", "break", "playing")
Ending = Literal["played", "early", "too few", "all met", "channel lost", "expired"]
# Only those who are "in" are paired. Whoever was removed has no place, and can't join again.
Presence = Literal["in", "absent", "left", "removed"]

OWNER = "tournament"  # in a `Source`
CARD, ROUND_CALL = "tournament", "tournament round"  # its kinds of post
SIMULTANEOUS = "simultaneous"  # in place of a solo game's key

LEAST_PLAYERS: dict[FormatKey, int] = {"cup": 2, "swiss": 3}
MOST_PLAYERS: dict[FormatKey, int] = {"cup": 25, "swiss": 64}
MOST_ROUNDS, MOST_DAYS, MOST_DAYS_AHEAD = 12, 14, 31
BREAK, LIVE_ROUND, LONGEST_PAUSE = 60, 20 * 60, 7 * DAY  # seconds
FIXTURES_IN_A_CALL = 16  # so many lines fit in a message


def card_of(tournament_id: int) -> PostId:
    return PostId(CARD, tournament_id)


@dataclass(frozen=True)
class Terms:
    format: FormatKey = "cup"
    rounds: int | None = None  # as asked for
    game: str = "klondike"  # of a cup
    days: int | None = None  # that a league's round lasts

    @property
    def open_for(self) -> int:
        """Seconds for which it waits for Start, if it has no time."""
        return 3 * DAY if self.days else HOUR


@dataclass
class Appointment:
    """When it starts by itself."""

    at: int
    zone: str
    weekly: bool = False
    empty_weeks: int = 0  # in a row before this one
    event_id: int | None = None  # Discord's, or 0 if there is to be none


@dataclass
class Entrant:
    player: Player
    presence: Presence = "in"
    is_late: bool = False  # they first joined after a round had begun


@dataclass
class Seat:
    entrant: int  # its number
    game_id: int | None = None
    place: int | None = None  # as played. None scores nothing
    home: int = 0
    absent: bool = False


@dataclass
class Fixture:
    """One race, match or bye of a round."""

    id: int | None  # of the race or the match
    seats: list[Seat]
    is_over: bool = False
    ruling: list[int | None] | None = None  # places that an organiser has set. None of them: void

    @property
    def places(self) -> list[int | None]:
        return self.ruling or [seat.place for seat in self.seats]

    @property
    def is_bye(self) -> bool:
        return self.id is None

    @property
    def is_void(self) -> bool:
        return self.is_over and not any(self.places)

    def seat_of(self, entrant: int | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.entrant == entrant), None)


@dataclass
class Particulars:
    """All that no query looks at. A new field needs a default, and no migration."""

    terms: Terms
    deadline: int  # of the wait for players, the break or the round
    counted_from: int  # downtime before this moment needs no credit
    appointment: Appointment | None = None
    planned: int = 0  # rounds, from the start on
    rounds: list[list[Fixture]] = field(default_factory=list)
    paused: bool = False  # no further round begins
    ending: Ending | None = None  # while it is playing: this round is its last
    ended_at: int = 0
    titled: list[int] = field(default_factory=list)  # the entrants who were given its title
    next_id: int | None = None  # of the latest that followed it


@dataclass
class Tournament:
    id: int
    status: Status
    address: Address  # of its card
    caller: Player
    created_at: int
    entrants: list[Entrant]  # an entrant's number is their index
    particulars: Particulars
    revision: int = 0
    wake_at: int | None = None

    @property
    def terms(self) -> Terms:
        return self.particulars.terms

    @property
    def rounds(self) -> list[list[Fixture]]:
        return self.particulars.rounds

    @property
    def source(self) -> Source:
        return Source(OWNER, self.id)

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def rounds_over(self) -> int:
        return len(self.rounds) - (self.status == "playing")

    @property
    def under_way(self) -> list[Fixture]:
        return [one for one in self.fixtures() if not one.is_over]

    @property
    def active(self) -> list[int]:
        """The numbers of those who play the next round."""
        return [n for n, one in enumerate(self.entrants) if one.presence == "in"]

    @property
    def players(self) -> list[Player]:
        """Those who play the next round."""
        return [one.player for one in self.entrants if one.presence == "in"]

    @property
    def has_rounds_to_come(self) -> bool:
        particulars = self.particulars
        is_short = not self.rounds or len(self.rounds) < particulars.planned
        return self.is_live and is_short and not particulars.ending

    def may_join(self, player_id: int) -> bool:
        number = self.number_of(player_id)
        is_free = number is None or self.entrants[number].presence in ("absent", "left")
        return is_free and self.is_open_to(number)

    def is_open_to(self, number: int | None) -> bool:
        """A Swiss takes nobody new once half its rounds are over."""
        is_early = not self.rounds or 2 * self.rounds_over < self.particulars.planned
        is_welcome = is_early or self.terms.format == "cup" or self.has_played(number)
        return self.has_rounds_to_come and is_welcome

    def has_played(self, number: int | None) -> bool:
        return any(seat.entrant == number for one in self.fixtures() for seat in one.seats)

    def fixtures(self) -> Iterator[Fixture]:
        return (fixture for fixtures in self.rounds for fixture in fixtures)

    def number_of(self, player_id: int | None) -> int | None:
        people = ((n, one.player) for n, one in enumerate(self.entrants) if one.player.is_person)
        return next((n for n, player in people if player.id == player_id), None)

    def fixture_of(self, entrant: int | None, round_index: int = -1) -> Fixture | None:
        fixtures = self.rounds[round_index] if self.rounds else ()
        return next((one for one in fixtures if one.seat_of(entrant) is not None), None)

    def players_of(self, fixture: Fixture) -> list[Player]:
        return [self.entrants[seat.entrant].player for seat in fixture.seats]

    def game_of(self, player_id: int) -> int | None:
        """Their game in the round under way, until it has a result."""
        number = self.number_of(player_id)
        fixture = self.fixture_of(number)
        if fixture is None or fixture.is_over:
            return None
        return next(seat.game_id for seat in fixture.seats if seat.entrant == number)

    def id_for(self, *what: object) -> int:
        """Of something that it makes. It is always the same, so nothing can be made twice."""
        digest = hashlib.sha256(repr((OWNER, self.id, *what)).encode()).digest()
        return int.from_bytes(digest[:8]) >> 1
