"""A game that is part of a race. The race's own timer starts and ends it, and counts the result."""

from dataclasses import dataclass
from typing import ClassVar

from solitaire.rules.violations import Reason, because
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import commands
from solitaire.service.games.kind import Kind, Lacking
from solitaire.service.games.model import Change, Game, Status, Where
from solitaire.service.instants import Instant
from solitaire.service.races.clock import RaceClock, Run


@dataclass(kw_only=True)
class InRace(Kind):
    """It has a copy of the race's clock, so that a move never touches the race's row."""

    stranger = Refusal.NOT_YOUR_RACE
    lacking: ClassVar[Lacking] = {
        commands.Hint: Refusal.NO_HINTS_IN_RACE,
        commands.Rewind: Refusal.NO_HINTS_IN_RACE,
    }

    race_id: int
    race_clock: RaceClock
    runs: list[Run]  # by seat
    # Once the whole race is over, how many are in its result. The seats have their places.
    finishers: int | None = None

    @property
    def is_over(self) -> bool:
        return self.finishers is not None

    @property
    def family(self) -> str:
        return "race"

    @property
    def period(self) -> tuple[float, int]:
        return self.race_clock.starts_at, self.race_clock.ends_at

    def why_secret(self, status: Status, now: int) -> Reason | None:
        return None if self.is_over else because(Refusal.RACE_IS_SECRET)

    def stops_rows(self, now: int) -> bool:
        return True

    def check_may_act(self, game: Game, seat: int, *, on_turn: bool) -> None:
        if game.status == "countdown":
            raise RefusedError(Refusal.RACE_NOT_BEGUN, when=round(self.race_clock.starts_at))

    def opened_in(self, seat: int) -> Where | None:
        return self.runs[seat].opened_in

    def arrive(self, change: Change, seat: int, where: Where) -> None:
        self.runs[seat].opened_in = where

    def acted(self, change: Change, seat: int, instant: Instant, where: Where | None) -> None:
        game, run, offset = change.game, self.runs[seat], self.race_clock.offset(instant)
        if where:
            run.opened_in = where
            run.played_in = sorted({*run.played_in, where})
        run.home = game.position.layouts[seat].home
        run.reached += [offset] * (run.home - len(run.reached))
        if run.end is None and run.home == game.deal.variant.cards:
            run.end, run.stopped = "cleared", offset
        elif run.end is None and game.seats[seat].status == "resigned":
            run.end, run.stopped = "resigned", offset

    def awaited(self, game: Game, now: float) -> list[int]:
        """The seats for whose sake the game goes on: people who play, or who may yet come."""
        return [
            seat
            for seat in (game.position.seats_in_play if game.status == "running" else ())
            if game.players[seat].is_person
            and (self.runs[seat].opened_in or not self.race_clock.is_past_grace(now))
        ]

    def end_if_decided(self, change: Change) -> None:
        """Of a running game, whenever the wait for someone may be over."""

    def leading_seat(self, game: Game) -> int | None:
        """Who wins the game itself, if it is stopped now."""
        return None
