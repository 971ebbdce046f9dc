"""Shuffling and dealing."""

import hashlib
import re
import secrets
from typing import NamedTuple

from solitaire.rules.cards import DECK, SUITS
from solitaire.rules.position import Cards, Column, Layout, Position
from solitaire.rules.variants import Variant
from solitaire.rules.violations import RuleError, Violation

MAX_DEAL_DIGITS = 20


class Hand(NamedTuple):
    """What one seat is dealt. A column lists its buried card first, the stock its next card."""

    columns: tuple[Cards, ...]
    stock: Cards


class Deal(NamedTuple):
    variant: Variant
    hands: tuple[Hand, ...]

    def start(self) -> Position:
        layouts = tuple(
            Layout(tuple(Column(cards[:-1], cards[-1:]) for cards in hand.columns), hand.stock)
            for hand in self.hands
        )
        foundations = tuple((0,) * self.variant.foundations_per_suit for _ in SUITS)
        return Position(self.variant, layouts, foundations, turn=self._first_seat())

    def _first_seat(self) -> int:
        if not self.variant.has_turns:
            return 0
        first, second = ([cards[-1].rank for cards in hand.columns] for hand in self.hands)
        return 0 if first < second else 1


def seeded_deal(variant: Variant, seed: bytes) -> Deal:
    """The same cards for the same seed everywhere: SHA-256 orders them, not `random`."""
    return Deal(variant, tuple(_hand(variant, seed, seat) for seat in range(variant.seats)))


def numbered_deal(variant: Variant, number: int) -> Deal:
    return seeded_deal(variant, f"{variant.key}#{number}".encode())


def secret_deal(variant: Variant) -> Deal:
    return seeded_deal(variant, secret_seed())


def secret_seed() -> bytes:
    """For a deal that nobody can work out: it has more bits than the decks have orders."""
    return secrets.token_bytes(96)


def parse_deal_number(text: str) -> int:
    digits = text.strip().removeprefix("#")
    if not re.fullmatch(rf"[0-9]{{1,{MAX_DEAL_DIGITS}}}", digits):
        raise RuleError(Violation.NOT_A_DEAL_NUMBER, most=MAX_DEAL_DIGITS)
    return int(digits)


def _hand(variant: Variant, seed: bytes, seat: int) -> Hand:
    def lot(index: int) -> bytes:
        return hashlib.sha256(bytes((seat, index)) + seed).digest()

    cards = tuple(DECK[index % 52] for index in sorted(range(variant.cards), key=lot))
    columns = []
    for size in variant.columns:
        columns.append(cards[:size])
        cards = cards[size:]
    return Hand(tuple(columns), cards)
