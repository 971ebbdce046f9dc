"""The rounds of a cup: one race, or one at each table."""

from collections.abc import Sequence
from functools import partial

from solitaire.service.players.model import Player
from solitaire.service.ports import Tables
from solitaire.service.races import arranged
from solitaire.service.races.model import Entry, Race, Terms
from solitaire.service.tournaments import model
from solitaire.service.tournaments.format import Begin, Format
from solitaire.service.tournaments.model import Fixture, Seat
from solitaire.service.tournaments.pairing import split

USUAL_RACES = 4


def race_terms(terms: model.Terms) -> Terms:
    return Terms("simultaneous") if terms.game == model.SIMULTANEOUS else Terms(key=terms.game)


class Cup(Format):
    @property
    def rounds(self) -> int:
        return self.tournament.terms.rounds or USUAL_RACES

    @property
    def round_seconds(self) -> int:
        return arranged.COUNTDOWN + race_terms(self.tournament.terms).minutes * 60

    async def prepare(self, field: list[int]) -> Begin:
        terms = race_terms(self.tournament.terms)
        groups = self._seated(field, terms.most)
        ready = [await arranged.prepare(self.service, terms, self._players(one)) for one in groups]
        return partial(self._begin, groups, ready)

    def _players(self, numbers: Sequence[int]) -> list[Player]:
        return [self.tournament.entrants[number].player for number in numbers]

    def _seated(self, field: list[int], most: int) -> list[Sequence[int]]:
        """Computers don't race among themselves, so the last of them may have to sit out."""
        groups = split(field, most)
        if all(any(one.is_person for one in self._players(group)) for group in groups):
            return groups
        last = [n for n in field if not self.tournament.entrants[n].player.is_person][-1]
        return self._seated([n for n in field if n != last], most)

    async def _begin(
        self, groups: list[Sequence[int]], ready: list[arranged.Prepared], tables: Tables
    ) -> list[Fixture]:
        tournament, fixtures = self.tournament, []
        for number, (group, prepared) in enumerate(zip(groups, ready, strict=True)):
            race = await arranged.start_race(
                tables,
                prepared,
                tournament.source,
                race_id=self.next_id(number),
                address=tournament.address,
                instant=self.service.instant(),
            )
            seats = [Seat(n, entry.game_id) for n, entry in zip(group, race.entries, strict=True)]
            fixtures.append(Fixture(race.id, seats))
        return fixtures

    async def stop(self, fixture_id: int) -> None:
        await arranged.stop(self.service, fixture_id)

    async def resign(self, fixture_id: int, player_id: int) -> None:
        await arranged.resign(self.service, fixture_id, player_id)

    async def collect(self, tables: Tables, fixtures: list[Fixture]) -> None:
        for fixture in fixtures:
            race = await tables.races.get(fixture.id or 0)
            fixture.is_over = race is None or race.status == "over"
            if race and fixture.is_over:
                places = [one.place for one in race.entries if one.place and _took_part(race, one)]
                for seat, entry in zip(fixture.seats, race.entries, strict=True):
                    seat.absent = not _took_part(race, entry)
                    if entry.place and not seat.absent:
                        seat.place = 1 + sum(other < entry.place for other in places)
                        seat.home = entry.run.home


def _took_part(race: Race, entry: Entry) -> bool:
    """Opening one's board is not enough, unless the others gave up before one could move."""
    is_left_over = race.particulars.end == "resignation" and entry.place == 1
    return entry.player.kind == "computer" or bool(entry.run.played_in) or is_left_over
