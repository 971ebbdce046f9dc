"""How a game's seats take part. Ask the mode, not the variant's name."""

from typing import NamedTuple


class Mode(NamedTuple):
    key: str  # as stored
    has_rivals: bool  # the cards stay secret, and the game has a winner and losers
    takes_turns: bool  # only the seat on turn may move, against a clock
    has_hints: bool
    free_undo: bool  # also of what has revealed a card, and back to the start


SOLO = Mode("solo", has_rivals=False, takes_turns=False, has_hints=True, free_undo=True)
TURNS = Mode("turns", has_rivals=True, takes_turns=True, has_hints=False, free_undo=False)
MODES = {mode.key: mode for mode in (SOLO, TURNS)}
