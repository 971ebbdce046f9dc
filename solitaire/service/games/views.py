"""`view` and `watch`: how every front end sees a game. Cards in play leave by no other way."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from functools import cached_property

from solitaire.rules.analysis import is_stuck, useful_moves
from solitaire.rules.legality import card_moves
from solitaire.rules.moves import FOUNDATION, Move
from solitaire.rules.position import Position
from solitaire.rules.variants import Variant
from solitaire.rules.view import Played, View, undealt, view_of
from solitaire.rules.violations import Reason
from solitaire.service import topics
from solitaire.service.addresses import BoardId
from solitaire.service.context import Service
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.games.commands import Command
from solitaire.service.games.kind import Elapsed, Kind, kind_of
from solitaire.service.games.model import (
    Clock,
    Game,
    GivenHint,
    Line,
    Outcome,
    Reminder,
    Row,
    Said,
    Source,
    Status,
)
from solitaire.service.players.model import Player
from solitaire.service.watching import watching

_FIRST_MOVES = 6


@dataclass  # not frozen, which takes four times as long to build: a race builds seven a move
class GameView:
    """What one viewer may know of a game. Moves are worked out when they are first asked for."""

    id: int
    kind: Kind
    status: Status
    version: int  # to be sent back with a command
    revision: int  # also counts changes that make no command stale
    now: int
    created_at: int
    updated_at: int
    players: tuple[Player, ...]
    seat: int | None  # the viewer's
    touched_at: float  # when the viewer last played it or asked for it
    position: Position  # with `HIDDEN` for every card that the viewer can't know
    recent: tuple[Played, ...]
    totals: tuple[int, ...]
    line: Line
    hint: GivenHint | None
    clock: Clock | None
    outcome: Outcome | None
    private: bool
    newcomer: bool
    practice: bool
    against_computer: bool
    counting: list[int]  # the seats that offer to stop and count
    source: Source | None
    said: list[Said]
    place: int | None  # the viewer's
    row: Row | None = None  # in the answer to a typed row, how far it got

    @property
    def variant(self) -> Variant:
        return self.position.variant

    @property
    def on_turn(self) -> Player:
        return self.players[self.position.turn]

    @property
    def may_move(self) -> bool:
        return self.is_in_play and self.seat == self.position.turn

    @property
    def is_in_play(self) -> bool:
        """It is not for one who has resigned from a simultaneous game."""
        return self.status == "running" and not self.position.layout.is_out

    @property
    def is_new(self) -> bool:
        """These are the first moves of a player's first game of its kind."""
        if not self.newcomer or self.line.card_moves < _FIRST_MOVES:
            return self.newcomer
        # The computer's opening turn can be longer than that.
        is_all_kept = self.line.length == len(self.recent)
        return is_all_kept and all(one.seat or one.automatic for one in self.recent)

    def has(self, command: type[Command]) -> bool:
        """Whether the game has such a command at all."""
        return self.kind.lacks(command, self) is None

    @property
    def why_secret(self) -> Reason | None:
        """Why its hidden cards can't be shown yet, or None."""
        return self.kind.why_secret(self.status, self.now)

    @property
    def has_review(self) -> bool:
        return self.status == "over" and self.kind.has_review and not self.why_secret

    @property
    def elapsed(self) -> Elapsed | None:
        if self.status != "over":
            return self.kind.elapsed(self.created_at, self.now)
        elapsed = self.kind.elapsed(self.created_at, self.updated_at)
        is_left_lying = self.outcome is not None and self.outcome.end == "timeout"
        return None if elapsed is None or is_left_lying else elapsed._replace(runs_for=0)

    @property
    def assisted(self) -> bool:
        return self.outcome is not None and self.outcome.assisted

    @property
    def void(self) -> bool:
        """It has ended with no result."""
        return self.outcome is not None and self.kind.is_void(self.outcome)

    @property
    def news(self) -> tuple[Played, ...]:
        """The moves that the seat on turn has yet to be told."""
        return self.kind.news(self.recent, self.position.turn)

    @property
    def board(self) -> BoardId:
        return BoardId(self.id, (self.seat or 0) if self.kind.has_own_boards else 0)

    @property
    def readers(self) -> list[Player]:
        """The players whose board in chat this is."""
        return [self.players[self.board.seat]] if self.kind.has_own_boards else [*self.players]

    @property
    def reminders(self) -> dict[Reminder, int]:
        """Those that this board has yet to bring, and when."""
        return self.clock.reminders if self.clock and self.on_turn in self.readers else {}

    @property
    def challenged(self) -> Player:
        return self.players[1 - self.kind.inviter]

    @property
    def is_challenger(self) -> bool:
        return self.seat == self.kind.inviter

    @property
    def has_way_back(self) -> bool:
        """No way to a win is known from here, but one was from an earlier position."""
        if self.hint and self.hint.back_to is not None:
            return True
        is_astray = (
            self.hint.verdict != "won" and bool(self.hint.moves) if self.hint else self.is_stuck
        )
        return is_astray and self.line.plan is not None and not self.line.is_at_start

    @cached_property
    def cards(self) -> View:
        return view_of(self.position)

    @cached_property
    def legal(self) -> list[Move]:
        """The card moves of the seat on turn. A shared board shows them to everyone."""
        return list(card_moves(self.position)) if self.is_in_play else []

    @property
    def can_go_home(self) -> bool:
        return any(move.target == FOUNDATION for move in self.legal)

    @cached_property
    def useful(self) -> list[Move]:
        return useful_moves(self.position) if self.is_in_play else []

    @cached_property
    def is_stuck(self) -> bool:
        return is_stuck(self.position)


def view_for(game: Game, viewer: int | None, now: int, row: Row | None = None) -> GameView:
    details, is_dealt = game.details, game.status in ("running", "over")
    seat, kind = game.seat_of(viewer), kind_of(game)
    position = game.concealed if is_dealt else undealt(game.deal.variant)
    return GameView(
        id=game.id,
        kind=kind,
        status=game.status,
        version=game.version,
        revision=game.revision,
        now=now,
        created_at=game.created_at,
        updated_at=game.updated_at,
        players=game.players,
        seat=seat,
        touched_at=0 if seat is None else game.seats[seat].touched_at,
        position=kind.seen_from(position, seat or 0),
        recent=game.recent,
        totals=game.totals,
        line=details.line,
        hint=details.hint,
        clock=kind.clock(game),
        outcome=details.outcome,
        private=details.private,
        newcomer=details.newcomer,
        practice=details.practice,
        against_computer=game.against_computer,
        counting=details.counting,
        source=details.source,
        said=details.said,
        place=None if seat is None else game.seats[seat].place,
        row=row,
    )


async def view(service: Service, viewer: int | None, game_id: int) -> GameView:
    """`viewer` is a player's id, or None for an onlooker. A private game has no onlookers."""
    return allowed_view(await service.game(game_id), viewer, service.now())


def allowed_view(game: Game, viewer: int | None, now: int) -> GameView:
    view = view_for(game, viewer, now)
    is_open = view.kind.has_onlookers and game.guild_id
    if view.private and view.seat is None and not is_open:
        game.own_seat(viewer)  # raises the refusal that fits
    return view


async def watch(
    service: Service, viewer: int | None, game_id: int, after_version: int
) -> AsyncGenerator[GameView, None]:
    """The view if it is past `after_version`, and then each newer one. One that lags skips some."""
    with watching(service, topics.game(game_id)) as changes:
        seen = await view(service, viewer, game_id)
        if seen.version > after_version:
            yield seen
        async for committed in changes:
            try:
                game = committed or await service.game(game_id)
            except StoreUnavailableError:
                changes.again_in(1)
            else:
                if game.revision > seen.revision:
                    yield (seen := allowed_view(game, viewer, service.now()))
