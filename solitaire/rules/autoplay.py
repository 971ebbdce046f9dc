"""Which cards go home by themselves in a solo game."""

from functools import lru_cache

from solitaire.rules.cards import ACE, KING, SUITS, Card, card_of
from solitaire.rules.moves import FOUNDATION, WASTE, Move
from solitaire.rules.play import play
from solitaire.rules.position import Position


@lru_cache(maxsize=4096)
def safe_cards(lowest: tuple[int, ...], moves_groups: bool, rows_left: bool) -> tuple[Card, ...]:
    """The cards that nothing in play can still need, given each suit's lowest foundation."""
    # Where groups move, a card about to be covered by a row is the handle that moves what lands
    # on it, and a covered card can want a place on this one though it could go home.
    if moves_groups and rows_left:
        return ()
    other_colour, same_colour = (1, 2) if moves_groups else (2, 3)
    return tuple(
        card
        for card in (card_of(rank + 1, suit) for suit, rank in enumerate(lowest) if rank < KING)
        if all(
            card.rank - lowest[suit] <= (same_colour if _RED[suit] == card.red else other_colour)
            for suit in SUITS
        )
    )


_RED = tuple(card_of(ACE, suit).red for suit in SUITS)


def autoplay(position: Position) -> tuple[Position, tuple[Move, ...]]:
    """Send safe cards home until none is left. Returns the position and the moves made."""
    moves: list[Move] = []
    while move := _safe_move(position):
        position = play(position, move)
        moves.append(move)
    return position, tuple(moves)


def safe_now(position: Position) -> tuple[Card, ...]:
    variant = position.variant
    rows_left = variant.deals_rows and bool(position.layout.stock)
    return safe_cards(tuple(map(min, position.foundations)), variant.moves_groups, rows_left)


def _safe_move(position: Position) -> Move | None:
    if position.result or position.variant.is_match:
        return None
    layout, safe = position.layout, safe_now(position)
    for index, (_, up) in enumerate(layout.columns):
        if up and up[-1] in safe and index not in position.held:
            return Move(index, FOUNDATION)
    return Move(WASTE, FOUNDATION) if layout.waste and layout.waste[-1] in safe else None
