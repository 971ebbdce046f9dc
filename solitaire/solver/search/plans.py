"""A winning line as text that can be stored, and finding a position on it again."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from solitaire.rules.moves import Move, format_line, parse_line
from solitaire.rules.play import play
from solitaire.rules.position import Position
from solitaire.rules.snapshot import pack, unpack
from solitaire.solver.search.lines import wins_with_autoplay

_VERSION = "1:"
_MAX_BYTES = 100_000


def write_plan(position: Position, moves: Sequence[Move]) -> str:
    text = f"{pack(position)}\n{format_line(moves)}"
    return _VERSION + b64encode(zlib.compress(text.encode(), 9)).decode()


class Plan:
    """A stored line, replayed. One that can't be read or doesn't win leads from nowhere."""

    def __init__(self, text: str) -> None:
        try:
            self._line = _replay(text)
        except (ValueError, LookupError, zlib.error):
            self._line = _Line((), {}, suits_autoplay=False)

    def line_from(self, position: Position) -> tuple[Move, ...]:
        """The rest of the line, or nothing if the position does not lie on it."""
        visit = self._line.visits.get(_essence(position))
        return self._line.moves[visit.at :] if visit else ()

    def last_on_it(self, positions: Sequence[Position]) -> int | None:
        """The index of the latest of these positions that lies on the line."""
        on_it = (at for at in reversed(range(len(positions))) if self.line_from(positions[at]))
        return next(on_it, None)

    def suits_autoplay(self, position: Position) -> bool:
        """Whether the rest of the line is known to win with safe cards going home."""
        visit = self._line.visits.get(_essence(position))
        return self._line.suits_autoplay and visit is not None and visit.held == position.held


class _Visit(NamedTuple):
    at: int
    held: frozenset[int]


class _Line(NamedTuple):
    moves: tuple[Move, ...]
    visits: dict[Hashable, _Visit]
    suits_autoplay: bool


# A player who follows hints hands back the same plan a hundred times.
@lru_cache(maxsize=16)
def _replay(text: str) -> _Line:
    if not text.startswith(_VERSION):
        raise ValueError("Not a plan of this version")
    data = zlib.decompressobj().decompress(b64decode(text[len(_VERSION) :]), _MAX_BYTES)
    packed, line = data.decode().split("\n")
    start, moves = unpack(packed), parse_line(line)
    position, visits = start, {}
    for at, move in enumerate(moves):
        # Of two visits the later counts, so that following the line always gets on.
        visits[_essence(position)] = _Visit(at, position.held)
        position = play(position, move)
    if not position.result:
        raise ValueError("The plan does not win")
    return _Line(moves, visits, wins_with_autoplay(start, moves))


def _essence(position: Position) -> Hashable:
    """What decides which lines are legal."""
    variant, layout = position.variant, position.layout
    redeals = layout.redeals if variant.passes else 0
    return variant.key, layout.columns, layout.stock, layout.waste, layout.reserve, redeals
