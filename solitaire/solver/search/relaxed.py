"""An easier game than the real one, and a far smaller one. If it is lost, so is the real one.

A column is a stack of pieces: face-down cards and runs. Once the first card of a piece has moved,
its cards are loose. They may lie wherever there is room for them all, with no need of a way to get
there: a row never buries them, and a card from the talon may go back. So a position is little more
than the pieces that are left and the rows that were dealt.

It says nothing about games in which groups move, since those carry pieces from column to column.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from solitaire.rules.cards import ACE
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.loose import (
    FIXED,
    IN_TALON,
    KINGS_GAP,
    OFFERS,
    OPEN_GAP,
    all_fit,
    has_free,
    tally_of,
)
from solitaire.solver.search.packed import DOWN, KINGS, Game, State, wanted_by

# The positions that it may keep, which bounds its memory.
_ROOM = 100_000


class _Piece(NamedTuple):
    face: int  # of its first card
    lift: int  # what the tally changes by when that card becomes loose
    uncover: int  # and then, by what lay under it


class _TiredError(Exception):
    """Ends a search that has had its share. What it has settled is kept."""


class RelaxedGame:
    """A set of pieces is a number with a bit for each.

    A piece that a row covers can still be built on, for the sake of the loose cards that may lie
    between the two. If there can be none, it is `shut` until it shows again.
    """

    def __init__(self, game: Game, start: State, budget: Budget) -> None:
        columns, _, talon, _ = start
        self._variant = game.variant
        self._budget = budget
        self._effort = 0
        self._room = _ROOM
        # By the rows dealt and the pieces shut, then by the pieces left: whether that wins.
        self._known: defaultdict[tuple[int, int], dict[int, bool]] = defaultdict(dict)
        self._pieces: list[_Piece] = []
        self._columns: list[int] = []  # the pieces of each, those still to be dealt too
        self._rows = [0] * len(talon[:: game.width]) if game.rows else []
        # For each column: the pieces left and its tally, by how many of its cards are not loose.
        self._shares: list[dict[int, tuple[int, int]]] = []
        for index, column in enumerate(columns[: game.width]):
            self._add_column(column, talon[index :: game.width] if game.rows else b"")
        self._aces = sum(1 << at for at, one in enumerate(self._pieces) if one.face >> 2 == ACE)
        self._tally = sum(tally_of(face, FIXED if game.rows else IN_TALON) for face in talon)
        self._tally += OPEN_GAP if game.variant.has_reserve else 0
        self._start = [max(shares) for shares in self._shares]

    def _add_column(self, column: bytes, to_come: bytes) -> None:
        pieces, first = self._pieces, len(self._pieces)
        kings_only = self._variant.kings_only
        left, covered, depth = 0, 0, 0
        shown = KINGS_GAP if kings_only else OPEN_GAP
        shares = {0: (left, shown)}
        for cards in _pieces_of(column):
            whole = sum(tally_of(face, FIXED) for face in cards)
            lead = tally_of(cards[0], FIXED + OFFERS)
            # A piece that may lie in a gap is loose as soon as it shows.
            if depth or (kings_only and cards[0] < KINGS):
                left |= 1 << len(pieces)
                pieces.append(_Piece(cards[0], -lead, shown - covered))
                shown = covered + lead
            shares[depth + 1] = (left, shown)
            covered += whole
            depth += len(cards)
        for row, face in enumerate(to_come):
            self._rows[row] |= 1 << len(pieces)
            pieces.append(_Piece(face, -tally_of(face, FIXED + OFFERS), 0))
        self._shares.append(shares)
        self._columns.append((1 << len(pieces)) - (1 << first))

    def is_lost(self, effort: int, depths: Sequence[int] = ()) -> bool | None:
        """None if so many more positions don't tell. Asked again, it goes on from there.

        With `depths`, about a later position before any row: how many cards of each column lie
        under its last run, plus one for that run's first card.
        """
        left, tally = 0, self._tally
        for shares, depth in zip(self._shares, depths or self._start, strict=True):
            left |= shares[depth][0]
            tally += shares[depth][1]
        self._effort = min(effort, self._room)
        try:
            return not self._wins(left, 0, 0, tally)
        except _TiredError:
            return None

    def _wins(self, left: int, shut: int, dealt: int, tally: int) -> bool:
        known = self._known[dealt, shut]
        if (won := known.get(left)) is None:
            if self._effort <= 0:
                raise _TiredError
            won = self._goes_on(left, shut, dealt, tally)
            self._budget.spend()
            self._effort -= 1
            self._room -= 1
            known[left] = won
        return won

    def _goes_on(self, left: int, shut: int, dealt: int, tally: int) -> bool:
        if aces := left & self._aces:
            for column in self._columns:
                # An Ace on top is in nobody's way at home, so nothing else need be tried.
                if aces & 1 << (left & column).bit_length() >> 1:
                    return self._lifts([column], left, shut, dealt, tally)
        if self._lifts(self._columns, left, shut, dealt, tally):
            return True
        return self._deals(left, shut, dealt, tally) if dealt < len(self._rows) else not left

    def _lifts(self, columns: list[int], left: int, shut: int, dealt: int, tally: int) -> bool:
        pieces, decks = self._pieces, self._variant.decks
        known = self._known[dealt, shut]
        for column in columns:
            if top := (left & column).bit_length():
                rest = left ^ 1 << top - 1
                under = (rest & column).bit_length()
                opens = shut & 1 << under >> 1
                if not opens and known.get(rest) is False:
                    continue
                _, lift, uncover = pieces[top - 1]
                if not all_fit(tally + lift, decks):
                    continue
                if opens:
                    uncover += tally_of(pieces[under - 1].face, OFFERS)
                if self._wins(rest, shut ^ opens, dealt, tally + lift + uncover):
                    return True
        return False

    def _deals(self, left: int, shut: int, dealt: int, tally: int) -> bool:
        row, before = self._rows[dealt], tally
        for column in self._columns:
            if new := (row & column).bit_length():
                tally += tally_of(self._pieces[new - 1].face, OFFERS)
                if top := (left & column).bit_length():
                    face = self._pieces[top - 1].face
                    if not has_free(before, wanted_by(face), self._variant.decks):
                        tally -= tally_of(face, OFFERS)
                        shut |= 1 << top - 1
        return self._wins(left | row, shut, dealt + 1, tally)


def _pieces_of(column: bytes) -> list[bytes]:
    pieces: list[bytes] = []
    under = DOWN
    for face in column:
        if under < DOWN and face >> 1 == wanted_by(under):
            pieces[-1] += bytes((face,))
        else:
            pieces.append(bytes((face % DOWN,)))
        under = face
    return pieces
