"""A solo game in bytes, which a search can copy and hash far faster than a `Position`.

A face is `rank << 2 | suit` with the black suits first, so `face >> 1` is its kind: rank and
colour, all that matters in a column.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add

from solitaire.rules.autoplay import safe_cards
from solitaire.rules.cards import CLUBS, DECK, DIAMONDS, HEARTS, KING, SPADES, SUITS, Card
from solitaire.rules.moves import FOUNDATION, STOCK, WASTE
from solitaire.rules.position import Position
from solitaire.rules.variants import Variant

_SUIT_ORDER = (SPADES, CLUBS, HEARTS, DIAMONDS)
FACES = {card: card.rank << 2 | _SUIT_ORDER.index(card.suit) for card in DECK}
CARD_OF = {face: card for card, face in FACES.items()}
DOWN = 64  # added to a face-down card
KINGS = KING << 2  # the lowest face of a King
PASS = 256  # a clock is `redeals * PASS + cards in the waste`
_LOWEST = 60  # where `home` keeps each suit's lowest foundation

# Columns, with the reserve last if the game has one; home, as the count of each face there;
# the talon, which is the waste and then the stock; and the clock.
State = tuple[tuple[bytes, ...], bytes, bytes, int]
# Any number of (source, target, n), one after another. From a column, n is how many cards; from
# the waste, an index into the talon; from home, a face; from the stock, the new clock.
Action = Sequence[int]


def wanted_by(face: int) -> int:
    """The kind that builds on this face."""
    return ((face >> 1) - 2) ^ 1


def pack_cards(cards: Iterable[Card]) -> bytes:
    return bytes(map(FACES.__getitem__, cards))


def pack_home(position: Position) -> bytes:
    home = bytearray(_LOWEST + len(SUITS))
    for index, suit in enumerate(_SUIT_ORDER):
        ranks = position.foundations[suit]
        home[_LOWEST + index] = min(ranks)
        for top in ranks:
            # Rank 0 counts the foundations themselves, so that an Ace needs no special case.
            for rank in range(top + 1):
                home[rank << 2 | index] += 1
    return bytes(home)


def fits_home(home: bytes, face: int) -> bool:
    return home[face - 4] > home[face]


@lru_cache(maxsize=1024)
def fitting(home: bytes) -> frozenset[int]:
    """The faces that fit a foundation."""
    return frozenset(face for face in range(4, KINGS + 4) if fits_home(home, face))


@lru_cache(maxsize=1024)
def tops(home: bytes) -> list[int]:
    """The faces that lie on top of a foundation."""
    return [face for face in range(4, KINGS + 4) if home[face] > home[face + 4]]


def send_home(home: bytes, face: int) -> bytes:
    counts = bytearray(home)
    counts[face] += 1
    if counts[face] == counts[0]:
        counts[_LOWEST + (face & 3)] = face >> 2
    return bytes(counts)


def take_back(home: bytes, face: int) -> bytes:
    counts = bytearray(home)
    if counts[face] == counts[0]:
        counts[_LOWEST + (face & 3)] = (face >> 2) - 1
    counts[face] -= 1
    return bytes(counts)


def uncovered(column: bytes) -> bytes:
    if column and column[-1] >= DOWN:
        return column[:-1] + bytes((column[-1] - DOWN,))
    return column


@lru_cache(maxsize=8192)
def fixed_part(column: bytes) -> bytes:
    """A column as far as the first card of its last run."""
    end = len(column)
    while end > 1 and column[end - 2] < DOWN and column[end - 1] >> 1 == wanted_by(column[end - 2]):
        end -= 1
    return column[:end]


@lru_cache(maxsize=64)
def _one_by_one(faces: bytes) -> list[bytes]:
    return [bytes((face,)) for face in faces]


def clock_after(clock: int, index: int) -> int:
    """The clock once the talon's card at `index` was drawn to and played."""
    waste = clock % PASS
    return clock - waste + index + (PASS if index < waste - 1 else 0)


@lru_cache(maxsize=4096)
def _safe_faces(lowest: bytes, moves_groups: bool, rows_left: bool) -> bytes:
    by_suit = tuple(lowest[_SUIT_ORDER.index(suit)] for suit in SUITS)
    return pack_cards(safe_cards(by_suit, moves_groups, rows_left))


class Game:
    """One variant's mechanics on packed states. Nothing here checks a move."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.width = len(variant.columns)
        self.rows = variant.deals_rows
        # With unlimited passes any card of the talon can be had at any time, as from a bag.
        self.bag = not self.rows and variant.passes is None
        self.limited = not self.rows and not self.bag
        self.clock_limit = (variant.passes or 1) * PASS

    def pack(self, position: Position) -> State:
        layout = position.layout
        columns = [
            bytes(face + DOWN for face in pack_cards(down)) + pack_cards(up)
            for down, up in layout.columns
        ]
        if self.variant.has_reserve:
            columns.append(pack_cards(layout.reserve))
        clock = layout.redeals * PASS + len(layout.waste) if self.limited else 0
        return tuple(columns), pack_home(position), pack_cards(layout.waste + layout.stock), clock

    def key(self, state: State) -> bytes:
        """Equal for states that play alike, the clock apart."""
        columns, _, talon, _ = state
        if self.rows and talon:
            return b"\0".join((*columns, bytes((len(talon),))))
        return b"\0".join((*sorted(columns[: self.width]), *columns[self.width :], talon))

    def safe_faces(self, home: bytes, talon: bytes) -> bytes:
        return _safe_faces(home[_LOWEST:], self.variant.moves_groups, self.rows and bool(talon))

    def play(self, state: State, action: Action, start: int = 0) -> State:
        columns, home, talon, clock = state
        piles = list(columns)
        for at in range(start, len(action), 3):
            source, target, n = action[at : at + 3]
            if source < WASTE:
                cards = piles[source][-n:]
                piles[source] = uncovered(piles[source][:-n])
            elif source == WASTE:
                cards, talon = talon[n : n + 1], talon[:n] + talon[n + 1 :]
                if self.limited:
                    clock = clock_after(clock, n)
            elif source == STOCK:
                if self.rows:
                    row = _one_by_one(talon[: self.width])
                    piles[: len(row)] = map(add, piles, row)
                    talon = talon[self.width :]
                clock = n
                continue
            else:
                cards, home = bytes((n,)), take_back(home, n)
            if target == FOUNDATION:
                home = send_home(home, cards[0])
            else:
                piles[target] += cards
        return tuple(piles), home, talon, clock

    def sweep(self, state: State, log: list[int] | None = None) -> State:
        """Send home every safe card that can be had for nothing."""
        while action := self._safe_action(state):
            state = self.play(state, action)
            if log is not None:
                log += action
        return state

    def _safe_action(self, state: State) -> Action:
        columns, home, talon, clock = state
        safe = self.safe_faces(home, talon)
        for index, column in enumerate(columns):
            if column and column[-1] in safe:
                return (index, FOUNDATION, 1)
        if self.bag:
            for face in safe:
                if face in talon:
                    return (WASTE, FOUNDATION, talon.index(face))
        elif (waste := clock % PASS) and talon[waste - 1] in safe:
            return (WASTE, FOUNDATION, waste - 1)
        return ()
