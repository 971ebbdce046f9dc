"""A position as the network's inputs, from the side of the seat on turn.

No input names a suit or a column, so what is learned of one holds for all. The weights fit these
inputs only: after any change here, train them again.
"""

from functools import cache, lru_cache
from operator import add
from typing import NamedTuple

from solitaire.rules.cards import DECK, HIDDEN, KING, SUITS, Card
from solitaire.rules.position import Cards, Column, Position

# Where a card lies.
(
    HOME,
    UNSEEN,
    FACE_DOWN,
    WASTE_TOP,
    WASTE_SECOND,
    LAST_OVER_FACE_DOWN,
    ALONE,
    END_OF_RUN,
    UNDER_ONE,
    UNDER_ONE_OVER_FACE_DOWN,
    UNDER_FEW,
    UNDER_MANY,
    UNDER_MOVABLE,
    NEXT_DRAW,
) = range(14)
# By the number of other draws that come before the card's.
IN_TALON = [NEXT_DRAW + sum(draws >= step for step in (1, 3, 7, 13)) for draws in range(24)]
PLACES = IN_TALON[-1] + 1
_SOON = 4  # draws
FAR = 8  # cards this far or further above their foundation count alike

# Row 0 stands for a card of which both twins are home.
CARD_ROWS = 1 + 2 * 2 * FAR * PLACES
NUMBERS = 2 * 21 + 11

_INDEX = {card: index for index, card in enumerate(DECK)}
# For each card, the two that build on it, and the two that it builds on.
_BELOW = {card: frozenset(one for one in DECK if one.builds_on(card)) for card in DECK}
_ABOVE = {card: frozenset(one for one in DECK if card.builds_on(one)) for card in DECK}
_KINGS = frozenset(card for card in DECK if card.rank == KING)


class Features(NamedTuple):
    suits: list[list[int]]  # for each suit, rows of the first layer
    numbers: list[float]


def features_of(position: Position, unseen: tuple[frozenset[Card], ...], carried: int) -> Features:
    """`carried` is the lead that the seat on turn brought from a first leg."""
    seat = position.turn
    own, rival = position.layouts[seat], position.layouts[1 - seat]
    own_places, own_numbers = _describe(own.columns, own.stock, own.waste, unseen[seat])
    rival_places, rival_numbers = _describe(
        rival.columns, rival.stock, rival.waste, unseen[1 - seat]
    )
    suits = []
    for suit in SUITS:
        high, low = position.foundations[suit]
        own_rows, rival_rows, rest = _rows(high, low)
        first, end = suit * KING + low, (suit + 1) * KING
        suits.append(
            [
                *map(add, own_rows, own_places[first:end]),
                *map(add, rival_rows, rival_places[first:end]),
                *rest,
            ]
        )
    numbers = [*own_numbers, *rival_numbers]
    for layout in (own, rival):
        draws_left = len(layout.stock) + len(layout.waste) + 1 - layout.idle_draws
        numbers += (layout.home / 26, max(0, draws_left) / 12)
    numbers += _count(own.home - rival.home + carried, carried, position.draws_to_stall)
    return Features(suits, numbers)


@cache
def _rows(high: int, low: int) -> tuple[list[int], list[int], list[int]]:
    """For a suit's foundations: each seat's first row for every rank still out, and other rows."""
    steps = [
        min(rank - low, FAR) - 1 if rank <= high else FAR + min(rank - high, FAR) - 1
        for rank in range(low + 1, KING + 1)
    ]
    own, rival = ([1 + (side * 2 * FAR + step) * PLACES for step in steps] for side in (0, 1))
    return own, rival, [CARD_ROWS + high, CARD_ROWS + KING + 1 + low] + [0] * (2 * low)


def _count(lead: int, carried: int, to_stall: int) -> tuple[float, ...]:
    """How the count stands, and how soon it may be taken."""
    sign, close, near = (lead > 0) - (lead < 0), max(-4, min(4, lead)) / 4, 6 / (6 + to_stall)
    return (
        *(lead / 10, carried / 10, sign, close, near, sign * near, close * near),
        *(to_stall == 1, to_stall == 2, sign * (to_stall == 1), sign * (to_stall == 2)),
    )


class _Columns(NamedTuple):
    places: list[int]
    fitting: frozenset[Card]  # the cards that a column would take
    keys: frozenset[Card]  # those of them that would then take a run off a face-down card
    numbers: tuple[float, ...]


@lru_cache(maxsize=512)
def _describe(
    columns: tuple[Column, ...], stock: Cards, waste: Cards, unseen: frozenset[Card]
) -> tuple[list[int], tuple[float, ...]]:
    """Where each card of a layout lies, in the order of the deck, and what the layout promises."""
    places, fitting, keys, numbers = _describe_columns(columns, unseen)
    places = places.copy()
    top = waste[-1] if waste else None
    unseen_stock = len(stock) if HIDDEN in stock[:1] else 0
    if unseen_stock or top == HIDDEN:
        for card in unseen:
            places[_INDEX[card]] = UNSEEN
    talon = stock + waste
    for draws in range(unseen_stock, len(talon) - (top == HIDDEN)):
        places[_INDEX[talon[draws]]] = IN_TALON[draws]
    if len(waste) > 1 and len(talon) > _SOON:
        places[_INDEX[waste[-2]]] = WASTE_SECOND
    if top and top != HIDDEN:
        places[_INDEX[top]] = WASTE_TOP
    return places, (
        *numbers,
        *(len(talon) / 12, unseen_stock / 12, top == HIDDEN, top in fitting, top in keys),
        len(fitting.intersection(talon)) / 2,
        len(fitting.intersection(talon[:_SOON])),
        len(keys.intersection(talon)),
        len(_KINGS.intersection(talon)) / 2,
    )


@lru_cache(maxsize=512)
def _describe_columns(columns: tuple[Column, ...], unseen: frozenset[Card]) -> _Columns:
    places = [HOME] * len(DECK)
    for card in unseen:
        places[_INDEX[card]] = FACE_DOWN
    shown = [column for column in columns if column.up and column.up[0] != HIDDEN]
    gaps = sum(not up for _, up in columns)
    fitting = (_KINGS if gaps else frozenset()).union(*[_BELOW[up[-1]] for _, up in shown])
    covers = [up[0] for down, up in shown if down]
    keys = fitting & frozenset().union(*[_ABOVE[card] for card in covers])
    for down, up in shown:
        last = len(up) - 1
        for index in range(last):
            if up[index + 1] in fitting:
                place = UNDER_MOVABLE
            elif last - index == 1:
                place = UNDER_ONE_OVER_FACE_DOWN if down and not index else UNDER_ONE
            else:
                place = UNDER_FEW if last - index <= 3 else UNDER_MANY
            places[_INDEX[up[index]]] = place
        places[_INDEX[up[-1]]] = END_OF_RUN if last else LAST_OVER_FACE_DOWN if down else ALONE
    depths = [len(down) for down, _ in columns]
    numbers = (
        *(sum(depths) / 10, max(depths) / 4, len(covers) / 4, not any(depths), min(gaps, 2)),
        len(columns) - gaps - len(shown),  # a card has just turned over
        len(fitting.intersection(covers)),
        len(_KINGS.intersection(covers)),
        len(fitting & unseen) / 3,
        len(keys & unseen),
    )
    return _Columns(places, fitting, keys, numbers)
