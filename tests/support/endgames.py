"""Positions small enough to be searched completely, for each kind of solo game."""

from dataclasses import replace
from random import Random

from solitaire.rules.cards import KING, SUITS, Card, card_of
from solitaire.rules.position import Column, Layout, Position
from solitaire.rules.variants import SOLO_VARIANTS, Variant

FAMILIES = {
    "waste": SOLO_VARIANTS["double"],
    "passes": SOLO_VARIANTS["harp"],
    "rows": SOLO_VARIANTS["milligan-harp"],
    "groups": SOLO_VARIANTS["milligan-yukon"],
    "reserve": SOLO_VARIANTS["miss-milligan"],
}


def small_position(family: Variant, chance: Random, most_cards: int = 14) -> Position:
    """A nearly finished game on two to four columns, with its last cards lying anyhow."""
    variant = replace(family, decks=chance.choice((1, 2)), columns=(1,) * chance.randint(2, 4))
    cards: list[Card] = []
    while not 5 <= len(cards) <= most_cards:
        foundations = tuple(
            tuple(sorted((chance.randint(8, KING) for _ in range(variant.decks)), reverse=True))
            for _ in SUITS
        )
        cards = [
            card_of(rank, suit)
            for suit in SUITS
            for top in foundations[suit]
            for rank in range(top + 1, KING + 1)
        ]
    chance.shuffle(cards)
    home = variant.cards - len(cards)
    talon = [cards.pop() for _ in range(chance.choice((0, chance.randint(1, len(cards) // 2))))]
    drawn = 0 if variant.deals_rows else chance.randint(0, len(talon))
    lifts = variant.has_reserve and not talon and chance.random() < 0.5
    reserve = (cards.pop(),) if lifts else ()
    piles: list[list[Card]] = [[] for _ in variant.columns]
    for card in cards:
        chance.choice(piles).append(card)
    columns = []
    for pile in piles:
        # Only a row can leave face-up cards out of order.
        up = chance.randint(1, max(1, len(pile))) if variant.deals_rows else 1
        columns.append(Column(tuple(pile[:-up]), tuple(pile[-up:])))
    redeals = variant.passes - chance.choice((1, 1, 2)) if variant.passes else 0
    layout = Layout(
        tuple(columns), tuple(talon[drawn:]), tuple(talon[:drawn]), reserve, home, redeals
    )
    return Position(variant, (layout,), foundations)
