"""Which moves are legal, and why another is not."""

from collections.abc import Iterator

from solitaire.rules.cards import ACE, KING, Card, card_of, rank_name
from solitaire.rules.moves import (
    DRAW,
    FOUNDATION,
    RESERVE,
    WASTE,
    Move,
    is_column,
    pile_name,
)
from solitaire.rules.position import Cards, Position
from solitaire.rules.variants import Variant

GAME_OVER = "This game is over"

Kind = tuple[int, bool]  # rank and colour, which is all that building in a column looks at

_KINDS = [(rank, red) for rank in range(ACE, KING + 1) for red in (False, True)]
_KINGS = [(KING, False), (KING, True)]


def legal_moves(position: Position) -> list[Move]:
    """Every legal move, pointless ones too, in the order of the piles with the draw last."""
    if position.result:
        return []
    moves = list(card_moves(position))
    if not _why_not_draw(position):
        moves.append(DRAW)
    return moves


def places(position: Position) -> dict[Kind, list[int]]:
    """For each kind of card that fits somewhere, the columns that take it."""
    wanted: dict[Kind, list[int]] = {}
    gaps = []
    for index, (_, up) in enumerate(position.layout.columns):
        if up:
            rank, _, red = up[-1]
            wanted.setdefault((rank - 1, not red), []).append(index)
        else:
            gaps.append(index)
    if gaps:
        for kind in _KINGS if position.variant.kings_only else _KINDS:
            wanted[kind] = sorted(wanted[kind] + gaps) if kind in wanted else gaps
    return wanted


def card_moves(position: Position) -> Iterator[Move]:
    variant, layout = position.variant, position.layout
    wanted, may_lift = places(position), position.may_lift
    for source in (*range(len(layout.columns)), WASTE, RESERVE):
        cards = layout.face_up(source)
        if not cards:
            continue
        if position.fits_home(cards[-1]):
            yield Move(source, FOUNDATION)
        for length in range(1, movable(variant, cards) + 1):
            rank, _, red = cards[-length]
            for target in wanted.get((rank, red), ()):
                if target != source:
                    yield Move(source, target, length)
            if may_lift:
                yield Move(source, RESERVE, length)
    if variant.take_back:
        for card in position.foundation_tops():
            for target in wanted.get((card.rank, card.red), ()):
                yield Move(FOUNDATION, target, 1, card)


def movable(variant: Variant, cards: Cards) -> int:
    """How many of a pile's face-up cards can be picked up together."""
    if variant.moves_groups:
        return len(cards)
    length = min(1, len(cards))
    while length < len(cards) and cards[-length].builds_on(cards[-length - 1]):
        length += 1
    return length


def why_not(position: Position, move: Move) -> str | None:
    """Why a move is illegal, in a player's words, or None. Names face-up cards only."""
    if position.result:
        return GAME_OVER
    if move == DRAW:
        return _why_not_draw(position)
    return (
        why_no_pile(position, move.source)
        or why_no_pile(position, move.target)
        or why_not_pick_up(position, move)
        or _why_not_put_down(position, move)
    )


def why_no_pile(position: Position, pile: int) -> str | None:
    variant = position.variant
    if is_column(pile) and pile >= len(variant.columns):
        return f"There is no column {pile + 1}: this game has {len(variant.columns)}"
    if pile == WASTE and variant.deals_rows:
        return f"{variant.name} has no waste"
    if pile == RESERVE and not variant.has_reserve:
        return f"{variant.name} has no reserve"
    return None


def _why_not_draw(position: Position) -> str | None:
    variant, layout = position.variant, position.layout
    if layout.stock or variant.is_match:
        return None
    if variant.deals_rows:
        return "The stock is empty, and there is no redeal"
    if not layout.waste:
        return "The stock and the waste are both empty"
    if not position.may_redeal:
        return "You have made your last pass through the stock"
    return None


def why_not_pick_up(position: Position, move: Move) -> str | None:
    if move.source == FOUNDATION:
        if not position.variant.take_back:
            return "In this game a card that is home stays home"
        if move.target == FOUNDATION:
            return "A card never moves from one foundation to another"
        if move.card is None:
            return "No card on the foundations fits there"
        if move.card not in position.foundation_tops():
            return f"{move.card} is not on top of a foundation"
        return "Cards are taken back one at a time" if move.length > 1 else None
    cards = position.layout.face_up(move.source)
    name = pile_name(move.source).capitalize()
    if not cards:
        return f"{name} is empty"
    if move.length > len(cards):
        if move.source == WASTE:
            return "Only the top card of the waste can be played"
        return f"{name} has only {len(cards)} face-up card{'s' * (len(cards) > 1)}"
    if move.length > movable(position.variant, cards):
        return f"{cards[-move.length]} is covered by cards that are not in order"
    return None


def _why_not_put_down(position: Position, move: Move) -> str | None:
    card, layout = position.lead_card(move), position.layout
    if move.target == move.source:
        return f"{card} is already there"
    if move.target == FOUNDATION:
        if move.length > 1:
            return f"{card} is covered: cards go home one at a time"
        return None if position.fits_home(card) else _why_not_home(card)
    if move.target == WASTE:
        return "Only a draw puts a card on the waste"
    if move.target == RESERVE:
        if layout.stock:
            return "The reserve opens once the stock is empty"
        return "Nothing can be added to the reserve" if layout.reserve else None
    up = layout.columns[move.target].up
    if up:
        return None if card.builds_on(up[-1]) else needs(card)
    if position.variant.kings_only and card.rank != KING:
        return "Only a King can fill an empty column"
    return None


def needs(card: Card) -> str:
    """What a card has to be put on in a column."""
    if card.rank == KING:
        return f"{card} needs an empty column"
    return f"{card} needs a {'black' if card.red else 'red'} {rank_name(card.rank + 1)}"


def _why_not_home(card: Card) -> str:
    if card.rank == ACE:
        return f"{card} needs an empty foundation"
    return f"{card} can go home only onto {card_of(card.rank - 1, card.suit)}"
