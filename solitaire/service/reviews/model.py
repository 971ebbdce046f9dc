"""A solo game's review, as a front end gets it."""

from itertools import takewhile
from typing import NamedTuple

from solitaire.rules.moves import DRAW, WASTE, Move
from solitaire.rules.play import play_all
from solitaire.rules.position import Position
from solitaire.rules.records import Record
from solitaire.rules.view import concealed
from solitaire.service.dailies.progress import curve_of
from solitaire.service.games.views import GameView
from solitaire.solver.advice.dealer import count_card_moves
from solitaire.solver.advice.review import Findings, Sight, draws_freely, has_hidden_cards
from solitaire.solver.search.plans import Plan


class Fork(NamedTuple):
    """The last position known to be winnable, in a game that was not won."""

    at: int  # how many of the record's moves lead to it
    position: Position  # as its player saw it
    played: Move | None  # None if the game ended there
    draws: int  # that the winning line begins with
    better: Move | None  # its first card move, unless it begins by dealing a row
    drawn: Position  # in which that is played
    is_undrawn: bool  # its card was still hidden in the stock
    sight: Sight


class SoloReview(NamedTuple):
    """Moves are counted as in a result, without the draws."""

    view: GameView
    curve: tuple[float, ...]
    winnable_to: int | None
    lost_from: int | None  # one past the last move, if only draws after that are proven to lose
    is_exact: bool  # the fork's move was the one that lost
    was_never_winnable: bool
    fork: Fork | None
    par: int | None

    @property
    def is_to_blame(self) -> bool:
        """Whether the player could have known that the fork's move throws the win away."""
        fork = self.fork if self.is_exact else None
        return fork is not None and fork.sight in ("open", "plain") and not fork.is_undrawn


def solo_review(view: GameView, record: Record, found: Findings, first_plan: str) -> SoloReview:
    """Replays the game, so it belongs in a thread."""
    start, moves = record.deal.start(), record.moves
    winnable_to = None if found.won is None else count_card_moves(moves[: found.won])
    par = view.kind.par or count_card_moves(Plan(first_plan).line_from(start))
    return SoloReview(
        view,
        curve_of(start, moves),
        winnable_to,
        _first_lost_move(record, found.lost),
        found.is_exact,
        found.won is None and found.lost is not None and found.judged == 1,
        _fork(record, found),
        par or None,
    )


def _first_lost_move(record: Record, lost: int | None) -> int | None:
    """After a draw that can lose, the card move before it is not proven lost, but the next is."""
    if lost is None:
        return None
    before = record.moves[:lost]
    is_later = before[-1:] == (DRAW,) and not draws_freely(record.deal.variant)
    return count_card_moves(before) + is_later


def _fork(record: Record, found: Findings) -> Fork | None:
    if found.won is None or not found.plan:
        return None
    position = play_all(record.deal.start(), record.moves[: found.won])
    line, layout = Plan(found.plan).line_from(position), position.layout
    draws = len(list(takewhile(DRAW.__eq__, line)))
    if draws and position.variant.deals_rows:
        draws, better = 1, None
    else:
        better = line[draws]
    is_undrawn = (
        better is not None
        and better.source == WASTE
        and not layout.stock_seen
        and 0 < draws <= len(layout.stock)
    )
    return Fork(
        found.won,
        concealed(position),
        next(iter(record.moves[found.won :]), None),
        draws,
        better,
        concealed(play_all(position, line[:draws])),
        is_undrawn,
        found.sight or ("unsure" if has_hidden_cards(position) else "open"),
    )
