"""Cards, and how one builds on another."""

from typing import NamedTuple

ACE = 1
KING = 13
SPADES, HEARTS, DIAMONDS, CLUBS = SUITS = range(4)

RANK_CODES = "A23456789TJQK"
SUIT_CODES = "SHDC"
SUIT_SYMBOLS = "♠♥♦♣"


class Card(NamedTuple):
    """A card's face. The twins of a two-deck game are equal."""

    rank: int
    suit: int
    red: bool

    @property
    def code(self) -> str:
        """As in a record: `TH`."""
        return RANK_CODES[self.rank - 1] + SUIT_CODES[self.suit] if self.rank else "??"

    def __str__(self) -> str:
        return _LABELS[self]

    def __repr__(self) -> str:
        return self.code

    def builds_on(self, other: "Card") -> bool:
        return self.rank + 1 == other.rank and self.red != other.red


DECK = tuple(
    Card(rank, suit, suit in (HEARTS, DIAMONDS)) for suit in SUITS for rank in range(ACE, KING + 1)
)
HIDDEN = Card(0, SPADES, False)  # stands for any card that may not be seen
CARDS = {card.code: card for card in DECK}


def card_of(rank: int, suit: int) -> Card:
    return DECK[suit * KING + rank - 1]


def rank_label(rank: int) -> str:
    """As printed in a card's corner."""
    return "10" if rank == 10 else RANK_CODES[rank - 1]


_LABELS = {card: rank_label(card.rank) + SUIT_SYMBOLS[card.suit] for card in DECK}
