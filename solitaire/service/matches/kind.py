"""A match, from its challenge to its result: turns, legs, and counting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar

from solitaire.rules.analysis import can_progress, useful_moves
from solitaire.rules.deals import Deal
from solitaire.rules.moves import DRAW, FOUNDATION, format_line
from solitaire.rules.position import Position, leader
from solitaire.rules.snapshot import pack_played
from solitaire.rules.view import Played
from solitaire.rules.violations import Reason, because
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import commands, steps
from solitaire.service.games.kind import Kind, Lacking, Recorded
from solitaire.service.games.model import Change, Clock, End, Game, GivenHint, Outcome, Seen, Status
from solitaire.service.games.steps import Step
from solitaire.service.matches import answers, computer, results
from solitaire.service.matches.clock import Timer
from solitaire.service.matches.model import Leg, Series, Terms
from solitaire.service.players.model import COMPUTER, Player
from solitaire.service.ports import Tables
from solitaire.solver.advice import coach
from solitaire.solver.players.expert.worth import Stakes

# The computer answers within the player's own command. This picks it up after a crash.
_COMPUTER_FALLBACK = 10
_LEAST_KEPT, _MOST_KEPT = 6, 120  # moves
LAST_DRAWS = 5  # before a stall, which are counted down


@dataclass(kw_only=True)
class Match(Kind):
    key = "match"
    stranger: ClassVar[Refusal] = Refusal.NOT_YOUR_MATCH
    lacking: ClassVar[Lacking] = {
        commands.Restart: Refusal.NO_RESTART_IN_MATCH,
        commands.Rewind: Refusal.NO_WINNABLE_KNOWN,
    }
    aids: ClassVar[tuple[str, ...]] = ("moves",)
    sequel: ClassVar[str | None] = "rematch"
    stays_in_channel: ClassVar[bool] = True
    draw_ends_turn = True

    terms: Terms = field(default_factory=Terms)
    timer: Timer | None = None  # there is none against the computer
    turn_actions: int = 0
    first_leg: Leg | None = None
    was_stopped: bool = False  # by its source, and counted as it stood
    rematch_id: int | None = None  # the latest that was offered after this match

    def totals(self, position: Position) -> tuple[int, ...]:
        """Over both legs, where there are two."""
        first = self.first_leg.counts if self.first_leg else (0, 0)
        return position.layouts[0].home + first[0], position.layouts[1].home + first[1]

    def series(self, outcome: Outcome | None) -> Series:
        """With this match, once it has a result."""
        if outcome is None or self.is_void(outcome):
            return Series(self.terms.score, self.terms.drawn)
        (first, second), winner = self.terms.score, outcome.winner
        wins = first + (winner == 0), second + (winner == 1)
        return Series(wins, self.terms.drawn + (winner is None))

    # What it allows

    def lacks(self, command: type[commands.Command], game: Seen) -> Refusal | None:
        if command is commands.Hint and not game.against_computer:
            return Refusal.NO_HINTS_IN_MATCH
        return super().lacks(command, game)

    def further_offers(self, players: Sequence[Player]) -> list[str]:
        return ["moves"]

    def may_count(self, game: Seen) -> bool:
        """The computer plays on while it is behind."""
        ahead = leader(self.totals(game.position))
        return not game.against_computer or ahead is None or game.players[ahead].id == COMPUTER

    def may_undo(self, played: Sequence[Played]) -> bool:
        return not any(
            one.turned or one.move == DRAW or one.move.target == FOUNDATION for one in played
        )

    def why_secret(self, status: Status, now: int) -> Reason | None:
        if status == "over":
            return None
        return because(Refusal.LEGS_ARE_SECRET if self.terms.two_legs else Refusal.GAME_IS_SECRET)

    def check_may_act(self, game: Game, seat: int, *, on_turn: bool) -> None:
        if on_turn and game.status == "running" and seat != game.position.turn:
            raise RefusedError(Refusal.NOT_YOUR_TURN)

    def check_turn_length(self) -> None:
        if self.turn_actions > limits.ACTIONS_IN_A_TURN:
            raise RefusedError(Refusal.TURN_TOO_LONG)

    # How it is seen

    @property
    def inviter(self) -> int:
        return self.terms.challenger

    @property
    def computer_level(self) -> str:
        return self.terms.level

    @property
    def next_id(self) -> int | None:
        return self.rematch_id

    def clock(self, game: Game) -> Clock | None:
        is_ticking = game.status in ("invited", "running")
        return self.timer.shown(game) if self.timer and is_ticking else None

    def is_void(self, outcome: Outcome) -> bool:
        return outcome.end == "timeout" and outcome.winner is None

    def keep(self, recent: tuple[Played, ...], played: Sequence[Played]) -> tuple[Played, ...]:
        """All since each seat last ended a turn itself, and a few moves before that."""
        moves, ended = (*recent, *played), [0, 0]
        for index, one in enumerate(moves):
            if one.move == DRAW and not one.automatic:
                ended[one.seat] = index
        return moves[max(0, min(ended) - _LEAST_KEPT) :][-_MOST_KEPT:]

    def news(self, recent: tuple[Played, ...], seat: int) -> tuple[Played, ...]:
        """All since the seat last did something itself in an earlier turn."""
        this_turn = max((i + 1 for i, one in enumerate(recent) if one.move == DRAW), default=0)
        earlier = enumerate(recent[:this_turn], 1)
        own = (number for number, one in earlier if one.seat == seat and not one.automatic)
        return recent[max(own, default=0) :]

    def recorded(self, game: Game) -> list[Recorded]:
        (last,), outcome = super().recorded(game), game.details.outcome
        legs = [last]
        if first := self.first_leg:
            winner = game.position.leader if last.end in ("agreement", "limit") else last.winner
            legs = [
                Recorded(game.deal, first.head, first.end, leader(first.counts), {}),
                last._replace(deal=_swapped(game.deal), winner=winner),
            ]
        if not (self.terms.two_legs and outcome):
            return legs
        ended = {} if outcome.end in ("cleared", "blocked") else {"by": outcome.end}
        match = {"totals": [*game.totals], "winner": outcome.winner, **ended}
        return [leg._replace(notes={"leg": n, "match": match}) for n, leg in enumerate(legs, 1)]

    # As it is played

    async def answer(
        self, service: Service, change: Change, actor: Player, command: commands.Answer
    ) -> None:
        await answers.answer(service, change, actor, command)

    @contextmanager
    def acting(self, change: Change, seat: int) -> Iterator[None]:
        self.turn_actions += 1
        if self.timer:
            self.timer.note_presence(seat, change.now)
        yield

    async def own_hint(self, service: Service, game: Game) -> GivenHint:
        moves, reason = await service.workers.quick.run(coach.hint, game.position, stakes_of(game))
        return GivenHint("coached", format_line(moves), reason)

    def dealt(self, change: Change) -> None:
        self._start_turn(change)

    def stepped(self, change: Change, before: Position, played: Sequence[Played]) -> None:
        position = change.game.position
        if position.turn != before.turn:
            self._start_turn(change)
        elif self.timer:
            self.timer.note_progress(change.now, position.layout.progress)

    def _start_turn(self, change: Change) -> None:
        self.turn_actions = 0
        if self.timer:
            self.timer.start_turn(change.now, change.game.position.layout.progress)

    def go_on(self, change: Change) -> None:
        """Draw for whoever asked for that and has no useful move. Both may, turn after turn."""
        game = change.game
        while game.status == "running" and game.on_turn.id != COMPUTER:
            wish = game.on_turn.preferences.end_turn
            if wish not in ("always", self.terms.pace) or _has_a_say(game.position):
                return
            steps.append(change, Step(game.position).make([DRAW], automatic=True), "auto")

    async def respond(self, service: Service, game: Game) -> Game:
        return await computer.let_computer_play(service, game, self.terms.level, stakes_of)

    # While nobody plays

    def falls_due_at(self, game: Game) -> int | None:
        if computer.is_on_turn(game):
            return game.updated_at + _COMPUTER_FALLBACK
        if self.timer is None or "warning" in self.timer.reminders(game):
            return None
        return self.timer.deadline

    def expire(self, change: Change) -> None:
        game, seat = change.game, change.game.position.turn
        if game.status == "invited":
            answers.close(change, "expired")
        elif self.timer is None:
            game.updated_at, change.effect = change.now, "quiet"
        elif self.timer.miss_forfeits(seat):
            deserted = self.timer.rival_is_away(seat)
            steps.end_game(change, "timeout", None if deserted else 1 - seat, deserted=deserted)
        else:
            self.timer.note_miss(seat)
            steps.take_step(change, Step(game.position).make([DRAW], automatic=True), "missed")

    def lose_channel(self, change: Change) -> None:
        """It can't leave its channel, so it ends with it, for nobody's gain."""
        if change.game.status == "invited":
            answers.close(change, "expired")
        elif change.game.status == "running":
            steps.end_game(change, "timeout", None)

    def abandon(self, change: Change, seat: int) -> None:
        if change.game.status == "invited":
            answers.close(change, "withdrawn" if seat == self.inviter else "declined")
        elif not change.game.against_computer:
            self.resign(change, seat)

    # How it ends

    def resign(self, change: Change, seat: int) -> None:
        steps.end_by_resignation(change, seat, 1 - seat)

    def count(self, change: Change, seat: int) -> None:
        game, counting = change.game, change.game.details.counting
        if not self.may_count(game):
            raise RefusedError(Refusal.COMPUTER_PLAYS_ON)
        if seat in counting:
            raise RefusedError(Refusal.COUNT_OFFERED)
        if game.against_computer or counting:
            steps.end_line(change, "agreement")
        else:
            counting.append(seat)

    def deals_again(self, change: Change, end: End) -> bool:
        game = change.game
        if self.first_leg or not self.terms.two_legs:
            return False
        last_moves = " ".join(map(pack_played, game.recent))
        self.first_leg = Leg(game.details.line.head, game.totals, end, last_moves, told=False)
        steps.deal_out(change, _swapped(game.deal))
        return True

    def winner(self, game: Game) -> int | None:
        return leader(game.totals)

    async def conclude(self, tables: Tables, change: Change) -> None:
        outcome = change.game.details.outcome
        if outcome and not self.is_void(outcome):
            await results.count_match(tables, change, outcome, self.first_leg)

    def as_practice(self) -> Kind:
        return Match(terms=Terms(two_legs=self.terms.two_legs, level=self.terms.level))


def _has_a_say(position: Position) -> bool:
    """With a useful move, or as one who could still get further and is about to be stalled."""
    is_near_stall = position.draws_to_stall <= LAST_DRAWS
    return bool(useful_moves(position)) or (is_near_stall and can_progress(position, position.turn))


def stakes_of(game: Game) -> Stakes:
    """What the seat on turn plays this leg for."""
    match, seat = Match.of(game), game.position.turn
    if match.first_leg is None:
        return Stakes(leg_follows=match.terms.two_legs)
    return Stakes(carried=match.first_leg.counts[seat] - match.first_leg.counts[1 - seat])


def _swapped(deal: Deal) -> Deal:
    return deal._replace(hands=deal.hands[::-1])
