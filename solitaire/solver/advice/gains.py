"""Moves that get somewhere, judged from face-up cards, for when no winning line is known."""

from itertools import pairwise

from solitaire.rules.legality import card_moves, why_not
from solitaire.rules.mechanics import draw, shift, turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, WASTE, Move
from solitaire.rules.position import Position

_POSITIONS = 400


def work_left(position: Position) -> tuple[int, ...]:
    """Falls with every gain. Moves that lower it can't go round in a circle."""
    layout = position.layout
    piles = [up for _, up in layout.columns]
    return (
        layout.face_down,
        len(layout.stock) + len(layout.waste),
        -layout.home,
        sum(not card.builds_on(under) for up in piles for under, card in pairwise(up)),
        sum(map(bool, piles)) + 2 * bool(layout.reserve),
    )


def way_to_gain(position: Position, positions: int = _POSITIONS) -> tuple[Move, ...]:
    """The fewest card moves that leave less work, and of those the best. Empty if none is near."""
    before = work_left(position)
    seen = {position.layout}
    level: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    while level and len(seen) <= positions:
        gains: list[tuple[tuple[int, ...], tuple[Move, ...]]] = []
        following = []
        for here, way in level:
            for move in card_moves(here):
                # Autoplay would undo a take-back on the way, and the guess would come again.
                if move.source == FOUNDATION:
                    continue
                after = shift(here, move)
                if turns_card(here, move):
                    gains.append(((-len(here.layout.columns[move.source].down),), (*way, move)))
                elif (left := work_left(after)) < before:
                    gains.append((left, (*way, move)))
                elif after.layout not in seen and len(seen) <= positions:
                    seen.add(after.layout)
                    following.append((after, (*way, move)))
        if gains:
            return min(gains, key=lambda gain: gain[0])[1]
        level = following
    return ()


def guess(position: Position) -> tuple[Move, ...]:
    """A card move towards a gain, or else draws. Empty if there are only moves to and fro."""
    if way := way_to_gain(position):
        return way[:1]
    layout = position.layout
    if why_not(position, DRAW):
        return ()
    if position.variant.deals_rows:
        return (DRAW,)
    for draws in range(1, len(layout.stock) + len(layout.waste) + 2):
        if why_not(position, DRAW):
            break
        position = draw(position)
        fits = any(move.source == WASTE for move in card_moves(position))
        last_unseen = not layout.stock_seen and not position.layout.stock
        if fits or last_unseen or way_to_gain(position, _POSITIONS // 10):
            return (DRAW,) * draws
    return ()
