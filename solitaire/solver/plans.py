"""A winning line as text that can be stored, and finding a position on it again."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Hashable, Sequence

from solitaire.rules.moves import Move, format_line, parse_line
from solitaire.rules.play import play
from solitaire.rules.position import Position
from solitaire.rules.snapshot import pack, unpack

_VERSION = "1:"
_MAX_BYTES = 100_000


def write_plan(position: Position, moves: Sequence[Move]) -> str:
    text = f"{pack(position)}\n{format_line(moves)}"
    return _VERSION + b64encode(zlib.compress(text.encode(), 9)).decode()


class Plan:
    """A stored line, replayed. One that can't be read or doesn't win leads from nowhere."""

    def __init__(self, text: str) -> None:
        self._moves: tuple[Move, ...] = ()
        self._reached: dict[Hashable, int] = {}
        try:
            self._read(text)
        except (ValueError, LookupError, zlib.error):
            self._reached = {}

    def line_from(self, position: Position) -> tuple[Move, ...]:
        """The rest of the line, or nothing if the position does not lie on it."""
        at = self._reached.get(_essence(position))
        return () if at is None else self._moves[at:]

    def _read(self, text: str) -> None:
        if not text.startswith(_VERSION):
            raise ValueError("Not a plan of this version")
        data = zlib.decompressobj().decompress(b64decode(text[len(_VERSION) :]), _MAX_BYTES)
        start, line = data.decode().split("\n")
        position, self._moves = unpack(start), parse_line(line)
        for at, move in enumerate(self._moves):
            # Of two visits the later counts, so that following the line always gets on.
            self._reached[_essence(position)] = at
            position = play(position, move)
        if not position.result:
            raise ValueError("The plan does not win")


def _essence(position: Position) -> Hashable:
    """What decides which lines are legal."""
    variant, layout = position.variant, position.layout
    redeals = layout.redeals if variant.passes else 0
    return variant.key, layout.columns, layout.stock, layout.waste, layout.reserve, redeals
