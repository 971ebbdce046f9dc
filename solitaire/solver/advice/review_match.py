"""How a match went: the cards home turn by turn, and who made room for whose."""

from collections import defaultdict
from typing import NamedTuple

from solitaire.rules.cards import Card
from solitaire.rules.moves import DRAW, FOUNDATION
from solitaire.rules.play import play
from solitaire.rules.records import Record


class Gift(NamedTuple):
    """A card that went home onto one of the rival's."""

    giver: int
    card: Card
    turn: int  # counted from 1, over both seats


class Course(NamedTuple):
    homes: tuple[tuple[int, ...], ...]  # for each seat, at the deal and after each turn
    gifts: tuple[Gift, ...]


def course_of(record: Record) -> Course:
    """Where a card fitted on its player's own as well as on the rival's, it needed no gift."""
    position, gifts = record.deal.start(), []
    counts = [(0,) * len(position.layouts)]
    # By suit and rank, the seats whose card of that kind is on top of a foundation.
    tops: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for number, move in enumerate(record.moves, 1):
        if move.target == FOUNDATION:
            card, seat = position.lead_card(move), position.turn
            if under := tops[card.suit, card.rank - 1]:
                giver = seat if seat in under else under[0]
                under.remove(giver)
                if giver != seat:
                    gifts.append(Gift(giver, card, len(counts)))
            tops[card.suit, card.rank].append(seat)
        position = play(position, move)
        if move == DRAW or number == len(record.moves):
            counts.append(tuple(layout.home for layout in position.layouts))
    return Course(tuple(zip(*counts, strict=True)), tuple(gifts))
