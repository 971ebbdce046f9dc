"""Which cards go home by themselves in a solo game."""

from solitaire.rules.cards import ACE, SUITS, Card, card_of
from solitaire.rules.moves import FOUNDATION, WASTE, Move
from solitaire.rules.play import play
from solitaire.rules.position import Position


def is_safe(position: Position, card: Card) -> bool:
    """Whether nothing left in play can still need this card."""
    # Where groups move, a covered card can want a place on this one though it could go home,
    # and a card about to be covered by a row is the handle that moves what lands on it.
    strict = position.variant.moves_groups
    if strict and position.layout.stock:
        return False
    for suit in SUITS:
        slack = (3 if card_of(ACE, suit).red == card.red else 2) - strict
        if min(position.foundations[suit]) < card.rank - (1 if suit == card.suit else slack):
            return False
    return position.fits_home(card)


def autoplay(position: Position) -> tuple[Position, tuple[Move, ...]]:
    """Send safe cards home until none is left. Returns the position and the moves made."""
    moves: list[Move] = []
    while move := _safe_move(position):
        position = play(position, move)
        moves.append(move)
    return position, tuple(moves)


def _safe_move(position: Position) -> Move | None:
    if position.result or position.variant.is_match:
        return None
    layout = position.layout
    for pile in (*range(len(layout.columns)), WASTE):
        cards = layout.face_up(pile)
        if cards and pile not in position.held and is_safe(position, cards[-1]):
            return Move(pile, FOUNDATION)
    return None
