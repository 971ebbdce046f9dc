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
    _HOME,
    _UNSEEN,
    _FACE_DOWN,
    _WASTE_TOP,
    _WASTE_SECOND,
    _LAST_OVER_FACE_DOWN,
    _ALONE,
    _END_OF_RUN,
    _UNDER_ONE,
    _UNDER_ONE_OVER_FACE_DOWN,
    _UNDER_FEW,
    _UNDER_MANY,
    _UNDER_MOVABLE,
    _NEXT_DRAW,
) = range(14)
# By the number of other draws that come before the card's.
_IN_TALON = [_NEXT_DRAW + sum(draws >= step for step in (1, 3, 7, 13)) for draws in range(24)]
_PLACES = _IN_TALON[-1] + 1
_LIKE = {
    _FACE_DOWN: _UNSEEN,
    **dict.fromkeys((_LAST_OVER_FACE_DOWN, _ALONE, _END_OF_RUN), _WASTE_TOP),
    **dict.fromkeys(range(_UNDER_ONE, _NEXT_DRAW), _UNDER_ONE),
    **dict.fromkeys(_IN_TALON, _WASTE_SECOND),
}
_SOON = 4  # draws
_FAR = 8  # cards this far or further above their foundation count alike

# Row 0 stands for a card of which both twins are home.
_CARD_ROWS = 1 + 2 * 2 * _FAR * _PLACES
SUIT_ROWS = _CARD_ROWS + 2 * (KING + 1)
ROWS_PER_SUIT = 2 * KING + 2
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


def traits_of(row: int) -> dict[tuple[object, ...], float]:
    """What a row has in common with others, and how much. Training learns traits, not rows."""
    if row >= _CARD_ROWS:
        pile, rank = divmod(row - _CARD_ROWS, KING + 1)
        return {("reached", pile, lower): 0.5 for lower in range(rank + 1)}
    if not row:
        return {}
    rest, place = divmod(row - 1, _PLACES)
    side_and_pile, steps = divmod(rest, _FAR)
    return {
        ("place", side_and_pile // 2, place): 0.5,
        ("steps", side_and_pile, steps, _LIKE.get(place, place)): 0.5,
        ("near", side_and_pile, place): 0.7 * 0.7**steps,
        ("itself", row): 0.7 * 0.6**steps,
    }


@cache
def _rows(high: int, low: int) -> tuple[list[int], list[int], list[int]]:
    """For a suit's foundations: each seat's first row for every rank still out, and other rows."""
    steps = [
        min(rank - low, _FAR) - 1 if rank <= high else _FAR + min(rank - high, _FAR) - 1
        for rank in range(low + 1, KING + 1)
    ]
    own, rival = ([1 + (side * 2 * _FAR + step) * _PLACES for step in steps] for side in (0, 1))
    return own, rival, [_CARD_ROWS + high, _CARD_ROWS + KING + 1 + low] + [0] * (2 * low)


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
            places[_INDEX[card]] = _UNSEEN
    talon = stock + waste
    for draws in range(unseen_stock, len(talon) - (top == HIDDEN)):
        places[_INDEX[talon[draws]]] = _IN_TALON[draws]
    if len(waste) > 1 and len(talon) > _SOON:
        places[_INDEX[waste[-2]]] = _WASTE_SECOND
    if top and top != HIDDEN:
        places[_INDEX[top]] = _WASTE_TOP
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
    places = [_HOME] * len(DECK)
    for card in unseen:
        places[_INDEX[card]] = _FACE_DOWN
    shown = [column for column in columns if column.up and column.up[0] != HIDDEN]
    gaps = sum(not up for _, up in columns)
    fitting = (_KINGS if gaps else frozenset()).union(*[_BELOW[up[-1]] for _, up in shown])
    covers = [up[0] for down, up in shown if down]
    keys = fitting & frozenset().union(*[_ABOVE[card] for card in covers])
    for down, up in shown:
        last = len(up) - 1
        for index in range(last):
            if up[index + 1] in fitting:
                place = _UNDER_MOVABLE
            elif last - index == 1:
                place = _UNDER_ONE_OVER_FACE_DOWN if down and not index else _UNDER_ONE
            else:
                place = _UNDER_FEW if last - index <= 3 else _UNDER_MANY
            places[_INDEX[up[index]]] = place
        places[_INDEX[up[-1]]] = _END_OF_RUN if last else _LAST_OVER_FACE_DOWN if down else _ALONE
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
