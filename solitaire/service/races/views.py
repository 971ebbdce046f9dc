"""How every front end sees a race. It holds no card."""

from dataclasses import dataclass

from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.model import End, Source
from solitaire.service.instants import Instant
from solitaire.service.players.model import RACERS, Player
from solitaire.service.races.course import catch_up, stored_race
from solitaire.service.races.model import Race, RaceStatus, Terms
from solitaire.service.races.placing import Placing, placings
from solitaire.service.ratings.model import Unrated


@dataclass(frozen=True)
class RaceView:
    id: int
    revision: int
    status: RaceStatus
    terms: Terms
    address: Address | None  # of its card
    caller: Player | None
    placings: list[Placing]  # the best first; before the start, in the order of joining
    games: dict[int, int]  # by player, from the countdown on
    deadline: int  # when it expires, starts or ends
    end: End | None
    unrated: Unrated | None
    entrants: list[Player]  # in the order of joining
    source: Source | None

    @property
    def has_computers(self) -> bool:
        return any(one.player.id in RACERS for one in self.placings)

    def to_call(self, starter: int) -> list[int]:
        """Whom to ping when it starts."""
        people = (one for one in self.entrants if one.is_person and one.id != starter)
        return [one.id for one in people if one.preferences.pings]

    def placing_of(self, player_id: int | None) -> Placing | None:
        return next((one for one in self.placings if one.player.id == player_id), None)


def race_view_of(race: Race, now: Instant) -> RaceView:
    clock, people = race.particulars.clock, race.people
    deadline = race.particulars.expires_at
    if clock:
        deadline = round(clock.starts_at) if race.status == "countdown" else clock.ends_at
    return RaceView(
        race.id,
        race.revision,
        race.status,
        race.terms,
        race.address,
        people[0].player if people else None,
        sorted(
            placings(race, clock.offset(now) if clock else 0),
            key=lambda one: one.place or len(race.entries) + 1,
        ),
        {entry.player.id: entry.game_id for entry in people if entry.game_id},
        deadline,
        race.particulars.end,
        race.particulars.unrated,
        [entry.player for entry in race.entries],
        race.particulars.source,
    )


async def race_view(service: Service, race_id: int) -> RaceView:
    async with service.store.read() as tables:
        race = await stored_race(tables, race_id)
        if race.status == "running":
            catch_up(race, await tables.games.several(race.game_ids))
    return race_view_of(race, service.instant())


async def own_race(service: Service, player_id: int, race_id: int) -> RaceView:
    """Away from its channel, only those who are in a race may see it."""
    race = await race_view(service, race_id)
    if race.placing_of(player_id) is None:
        raise RefusedError(Refusal.NOT_IN_THE_RACE)
    return race
