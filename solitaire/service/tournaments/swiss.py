"""The rounds of a Swiss: matches, and a bye."""

from functools import partial

from solitaire.service.instants import DAY
from solitaire.service.matches import arranged
from solitaire.service.matches.model import Terms
from solitaire.service.ports import Tables
from solitaire.service.tournaments.format import Begin, Format
from solitaire.service.tournaments.model import LIVE_ROUND, Fixture, Seat, Tournament
from solitaire.service.tournaments.pairing import Contender, pair, swiss_rounds
from solitaire.service.tournaments.standings import standings


def contenders(tournament: Tournament, field: list[int]) -> list[Contender]:
    """A void result is still a meeting, and a void bye a bye."""
    points = {one.number: one.points for one in standings(tournament)}
    met: dict[int, set[int]] = {number: set() for number in range(len(tournament.entrants))}
    for fixture in tournament.fixtures():
        for seat in fixture.seats:
            met[seat.entrant].update(other.entrant for other in fixture.seats)
    byes = {one.seats[0].entrant for one in tournament.fixtures() if one.is_bye}
    return [Contender(n, int(2 * points[n]), met[n], n in byes) for n in field]


class Swiss(Format):
    @property
    def rounds(self) -> int:
        return swiss_rounds(len(self.tournament.active), self.tournament.terms.rounds)

    @property
    def round_seconds(self) -> int:
        days = self.tournament.terms.days
        return days * DAY if days else LIVE_ROUND

    def is_overdue(self, now: int) -> bool:
        return super().is_overdue(now) or now >= self.tournament.particulars.deadline

    async def prepare(self, field: list[int]) -> Begin | None:
        pairs = await self.service.workers.search.run(pair, contenders(self.tournament, field))
        return partial(self._begin, pairs) if pairs else None

    async def _begin(self, pairs: list[tuple[int, ...]], tables: Tables) -> list[Fixture]:
        tournament, fixtures = self.tournament, []
        for number, both in enumerate(pairs):
            if len(both) == 1:
                fixtures.append(Fixture(None, [Seat(both[0], place=1)], is_over=True))
                continue
            game_id = self.next_id(number)
            fixtures.append(Fixture(game_id, [Seat(one, game_id) for one in both]))
            await arranged.start_match(
                tables,
                tournament.players_of(fixtures[-1]),
                Terms("relaxed" if tournament.terms.days else "live"),
                tournament.source,
                game_id=game_id,
                address=tournament.address._replace(message_id=None),
                now=self.service.now(),
            )
        return fixtures

    async def stop(self, fixture_id: int) -> None:
        await arranged.stop(self.service, fixture_id)

    async def resign(self, fixture_id: int, player_id: int) -> None:
        await arranged.resign(self.service, fixture_id, player_id)

    async def collect(self, tables: Tables, fixtures: list[Fixture]) -> None:
        games = {one.id: one for one in await tables.games.several([f.id or 0 for f in fixtures])}
        for fixture in fixtures:
            game = games.get(fixture.id or 0)
            fixture.is_over = game is None or game.status == "over"
            if game and fixture.is_over:
                for number, seat in enumerate(fixture.seats):
                    seat.absent = arranged.Arranged.of(game).was_absent(game, number)
                    seat.place = None if seat.absent else game.seats[number].place
                    seat.home = game.totals[number]
