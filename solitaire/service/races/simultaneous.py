"""Simultaneous Solitaire: shared foundations and no turns. Each seat has a board of its own."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar

from solitaire.rules.moves import FOUNDATION, OUT, WASTE
from solitaire.rules.play import play_as
from solitaire.rules.position import Position, leader
from solitaire.rules.view import Played
from solitaire.rules.violations import Reason, ReasonError, Violation
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import commands, steps
from solitaire.service.games.kind import Lacking
from solitaire.service.games.model import Change, Game, Where
from solitaire.service.players.model import RACERS
from solitaire.service.races import computers
from solitaire.service.races.kind import InRace

_NO_PLACE = (Violation.NEEDS_LOWER_HOME, Violation.NEEDS_EMPTY_FOUNDATION)
_KEPT = 24  # moves


@dataclass(kw_only=True)
class Simultaneous(InRace):
    key = "simultaneous"
    lacking: ClassVar[Lacking] = {
        **InRace.lacking,
        commands.Undo: Refusal.NO_UNDO_IN_RACE,
        commands.Restart: Refusal.NO_UNDO_IN_RACE,
    }
    has_own_boards = True
    has_onlookers = True
    has_review = False  # its result is a plot already
    queues_on_its_row = True  # none of its commands waits for anything

    last_home: dict[str, int] = field(default_factory=dict)  # who last sent each card home

    def may_undo(self, played: Sequence[Played]) -> bool:
        return False

    def oldest_version(self, game: Game, seat: int) -> int:
        """Nobody is made stale by a rival."""
        return game.seats[seat].acted

    def seen_from(self, position: Position, seat: int) -> Position:
        return position.as_seat(seat)

    def keep(self, recent: tuple[Played, ...], played: Sequence[Played]) -> tuple[Played, ...]:
        return (*recent, *played)[-max(_KEPT, len(played)) :]

    def news(self, recent: tuple[Played, ...], seat: int) -> tuple[Played, ...]:
        """The seat's own last move, and what has gone home since."""
        last = max((i for i, one in enumerate(recent) if one.seat == seat), default=0)
        return tuple(o for o in recent[last:] if o.seat == seat or o.move.target == FOUNDATION)

    # As it is played

    def arrive(self, change: Change, seat: int, where: Where) -> None:
        """All the others may have resigned by now."""
        super().arrive(change, seat, where)
        if change.game.status == "running":
            self.end_if_decided(change)

    @contextmanager
    def acting(self, change: Change, seat: int) -> Iterator[None]:
        game, was_counting = change.game, bool(change.game.details.counting)
        before = game.position = game.position.as_seat(seat)
        try:
            yield
        except ReasonError as error:
            self._check_not_beaten(game, seat, error.reason)
            raise
        moved = sum(len(event.moves) for event in change.events)
        played = game.recent[-moved:] if moved else ()
        sent = {one.cards[0].code: seat for one in played if one.move.target == FOUNDATION}
        self.last_home |= sent
        if game.status == "running" and not (sent and was_counting):
            # A rival's board is renewed only if it now has another move.
            rivals = (one for one in game.position.seats_in_play if sent and one != seat)
            change.audiences = [seat, *(o for o in rivals if _gains(o, before, game.position))]

    def _check_not_beaten(self, game: Game, seat: int, reason: Reason) -> None:
        """Says who has the place, if that is why the rules refuse."""
        card = reason.values["card"] if reason.code in _NO_PLACE else ""
        if (rival := self.last_home.get(str(card), seat)) != seat:
            player = game.players[rival]
            who = player.id if player.id in RACERS else player.name
            raise RefusedError(Refusal.BEATEN, rival=who, card=card)

    def falls_due_at(self, game: Game) -> int | None:
        moves = [self.runs[seat].next_move / 1000 for seat in computers.seats_of(game)]
        return math.ceil(self.race_clock.starts_at + min(moves)) if moves else None

    async def wake(self, service: Service, game: Game) -> None:
        await computers.let_racers_play(service, game)

    # How it ends

    def resign(self, change: Change, seat: int) -> None:
        """The others play on, unless one is left, or only computers are."""
        game, line = change.game, change.game.details.line
        game.position = play_as(game.position, seat, OUT)
        line.head = change.log("play", seat, moves=(OUT,), parent=line.head).version
        game.seats[seat] = game.seats[seat]._replace(status="resigned", acted=game.version)
        if result := game.position.result:
            steps.end_game(change, result.end, result.winner)
        else:
            self.end_if_decided(change)

    def count(self, change: Change, seat: int) -> None:
        if seat in change.game.details.counting:
            raise RefusedError(Refusal.OTHERS_MUST_COUNT)
        change.game.details.counting.append(seat)
        self.end_if_decided(change)

    def end_if_decided(self, change: Change) -> None:
        """The last player left wins, once they are there. A computer always agrees to count."""
        game, counting = change.game, change.game.details.counting
        people, in_play = self.awaited(game, change.now), game.position.seats_in_play
        left = people + [seat for seat in in_play if game.players[seat].id in RACERS]
        is_alone = len(left) == 1 and self.runs[left[0]].opened_in
        if len(in_play) < len(game.seats) and (is_alone or not people):
            steps.end_game(change, "resignation", self.leading_seat(game))
        elif counting and set(people) <= set(counting):
            steps.end_game(change, "agreement", self.leading_seat(game))

    def winner(self, game: Game) -> int | None:
        return game.position.leader

    def leading_seat(self, game: Game) -> int | None:
        """Of those who came, and have not resigned. It takes two to race."""
        came = [bool(run.opened_in) for run in self.runs]
        layouts = zip(game.position.layouts, came, strict=True)
        counts = [one.home if has_come and not one.is_out else -1 for one, has_come in layouts]
        return leader(counts) if sum(came) > 1 else None


def _gains(seat: int, before: Position, after: Position) -> bool:
    layout = before.layouts[seat]
    piles = (*range(len(layout.columns)), WASTE)
    playable = (card for pile in piles for card in layout.face_up(pile)[-1:])
    return any(after.fits_home(card) and not before.fits_home(card) for card in playable)
