"""Who is ahead in a race."""

from typing import Literal, NamedTuple

from solitaire.service.games.model import Where
from solitaire.service.players.model import RACERS, Player
from solitaire.service.races.clock import RaceClock, Run
from solitaire.service.races.model import Entry, Race
from solitaire.service.ratings.model import RatingChange


class Placing(NamedTuple):
    player: Player
    seat: int | None  # where the racers share a game
    place: int | None  # None for one who has not opened their board
    home: int
    end: Literal["cleared", "resigned"] | None
    seconds: float  # raced, until stopping or until now
    where: tuple[Where, ...]
    trail: tuple[tuple[float, int], ...]  # seconds, and cards home from then on
    rating: RatingChange | None


def placings(race: Race, offset: int) -> list[Placing]:
    """For each entry, in their order. Their runs must be up to date."""
    clock, is_over = race.particulars.clock, race.status == "over"
    if clock is None or race.status == "countdown":
        return [
            Placing(one.player, _seat(race, one), None, 0, None, 0, (), (), None)
            for one in race.entries
        ]
    raced = clock.raced(race.particulars.ended if is_over else offset)
    raced = min(raced, race.terms.minutes * 60)
    found, scores = [], []
    for entry in race.entries:
        run, its_clock, until = entry.run, clock, raced
        if entry.player.id in RACERS and not race.terms.is_simultaneous:
            # Nobody has to wait for a computer: once the people are done, its whole run counts.
            until = race.terms.minutes * 60 if is_over else raced
            run, its_clock = so_far(run, until), RaceClock(0, 0, 0)
        found.append(_placing(race, entry, run, its_clock, until))
        scores.append(_score(race, run, its_clock) if run.opened_in else None)
    present = [score for score in scores if score]
    return [
        one._replace(place=1 + sum(other < score for other in present)) if score else one
        for one, score in zip(found, scores, strict=True)
    ]


def so_far(run: Run, seconds: float) -> Run:
    if run.stopped is not None and run.stopped <= seconds * 1000:
        return run
    reached = [offset for offset in run.reached if offset <= seconds * 1000]
    return Run(run.opened_in, run.played_in, len(reached), reached)


def _seat(race: Race, entry: Entry) -> int | None:
    return entry.seat if race.terms.is_simultaneous else None


def _placing(race: Race, entry: Entry, run: Run, clock: RaceClock, until: float) -> Placing:
    seconds = until if run.stopped is None else clock.raced(run.stopped)
    steps = {clock.raced(offset): home for home, offset in enumerate(run.reached, 1)}
    trail = ((0.0, 0), *steps.items(), (max([seconds, *steps]), run.home))
    where = tuple(run.played_in or filter(None, [run.opened_in]))
    seat = _seat(race, entry)
    return Placing(entry.player, seat, None, run.home, run.end, seconds, where, trail, entry.rating)


def _score(race: Race, run: Run, clock: RaceClock) -> tuple[float, ...]:
    """Lower is better, and equal ones share a place."""
    if race.terms.is_simultaneous:
        return (1, 0) if run.end == "resigned" else (0, -run.home)
    got_there = run.reached[run.home - 1] if run.home else 0
    # The race's clock stands still while the bot is down, but the table may not.
    return -run.home, clock.raced(got_there), got_there
