"""What a seat in a match has seen. A computer or a coach is handed this, so it can't peek."""

from typing import NamedTuple

from solitaire.rules.cards import HIDDEN, KING, Card
from solitaire.rules.moves import FOUNDATION, WASTE, Move
from solitaire.rules.position import Column, Layout, Position
from solitaire.rules.shortcuts import all_home


class Seen(NamedTuple):
    """Both seats see the same, and remember every card that has been face up."""

    position: Position  # with `HIDDEN` for each card that has never been
    unseen: tuple[frozenset[Card], ...]  # which cards those are, for each seat


def seen_of(position: Position) -> Seen:
    layouts, unseen = zip(*map(_split, position.layouts), strict=True)
    return Seen(position._replace(layouts=layouts), unseen)


def _split(layout: Layout) -> tuple[Layout, frozenset[Card]]:
    unseen = [card for down, _ in layout.columns for card in down]
    columns = tuple(Column((HIDDEN,) * len(down), up) for down, up in layout.columns)
    stock = layout.stock
    if not layout.stock_seen:
        unseen += stock
        stock = (HIDDEN,) * len(stock)
    return layout._replace(columns=columns, stock=stock), frozenset(unseen)


def clearing(position: Position) -> tuple[Move, ...]:
    """The win by sending every card home, which can be too many moves away for a search."""
    layout = position.layout
    if layout.face_down or layout.stock:
        return ()
    way = all_home(position)
    return way if layout.home + len(way) == position.variant.cards else ()


def is_idle(position: Position, move: Move) -> bool:
    """Whether a move only shifts cards about. There are too many of those to try them."""
    if move.source == WASTE or move.target == FOUNDATION:
        return False
    down, up = position.layout.columns[move.source]
    if move.length < len(up):
        # The run goes to a card like the one it leaves, so all it can do is free that one.
        return not position.fits_home(up[-move.length - 1])
    return not down and up[0].rank == KING
