"""What an option is worth to the seat that takes it. Play and training share this."""

import math
from typing import NamedTuple

from solitaire.rules.position import Position
from solitaire.solver.players.expert.options import Option

CARDS_PER_UNIT = 16  # of the network's second output
_CERTAIN = 12.0  # log-odds

# What a choice counts besides the log-odds. The margin keeps the play sound where the result is
# all but settled, and the reward for progress keeps a match from dragging.
_ODDS, _MARGIN, _HURRY, _MOVE = 0.6, 0.06, 0.03, 0.002
_MARGIN_ALONE = 0.14


class Stakes(NamedTuple):
    """What a leg is played for, from one seat's side."""

    carried: int = 0  # its lead in cards from the first leg
    leg_follows: bool = False

    @property
    def for_rival(self) -> "Stakes":
        return Stakes(-self.carried, self.leg_follows)


ONE_LEG = Stakes()


class Worth(NamedTuple):
    odds: float  # the log-odds of a win, with a tie as half
    margin: float  # the lead in cards to expect at the end of this leg

    @property
    def for_rival(self) -> "Worth":
        return Worth(-self.odds, -self.margin)


def chance_of(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def worth_of(after: Position, seat: int, carried: int, outputs: tuple[float, float]) -> Worth:
    """For `seat`. `outputs` are the network's for the seat on turn, and unused once it is over."""
    lead = after.layouts[seat].home - after.layouts[1 - seat].home
    if after.result:
        total = lead + carried
        return Worth(_CERTAIN * ((total > 0) - (total < 0)), lead)
    odds, gain = outputs
    side = 1 if after.turn == seat else -1
    return Worth(side * odds, lead + side * gain * CARDS_PER_UNIT)


def merit(option: Option, worth: Worth, stakes: Stakes) -> float:
    """The option with the most is played. Before another leg, only the margin counts."""
    if stakes.leg_follows:
        value = _MARGIN_ALONE * worth.margin
    else:
        value = _ODDS * worth.odds + _MARGIN * worth.margin
    return value + _HURRY * option.progress - _MOVE * len(option.moves)
