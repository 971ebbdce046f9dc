"""The expert's choices. No chance and no clock is involved: the same knowledge, the same move."""

from typing import NamedTuple

from solitaire.rules.moves import Move
from solitaire.rules.shortcuts import all_home
from solitaire.solver.players.expert.features import features_of
from solitaire.solver.players.expert.network import outputs
from solitaire.solver.players.expert.options import Option, option_of, options_of
from solitaire.solver.players.expert.worth import Stakes, Worth, merit, worth_of
from solitaire.solver.players.seen import Seen

# A look may take a third of what is left of the turn's positions. When those are used up, it
# sees one move ahead.
_TURN_POSITIONS = 180
LOOK_POSITIONS = _TURN_POSITIONS // 3


class Rated(NamedTuple):
    option: Option
    worth: Worth
    merit: float


def rate(seen: Seen, option: Option, stakes: Stakes) -> Rated:
    seat, after = seen.position.turn, option.after
    carried = stakes.carried if after.turn == seat else -stakes.carried
    values = (0.0, 0.0) if after.result else outputs(features_of(after, seen.unseen, carried))
    worth = worth_of(after, seat, stakes.carried, values)
    return Rated(option, worth, merit(option, worth, stakes))


def look(seen: Seen, stakes: Stakes, limit: int = LOOK_POSITIONS) -> list[Rated]:
    """The options of the seat on turn, the best first."""
    options = options_of(seen.position, limit) + _clearing(seen)
    return sorted((rate(seen, one, stakes) for one in options), key=lambda one: -one.merit)


def _clearing(seen: Seen) -> list[Option]:
    """The win by sending every card home, which can be too many moves away for the search."""
    position, layout = seen.position, seen.position.layout
    if layout.face_down or layout.stock:
        return []
    way = all_home(position)
    return [option_of(position, way)] if layout.home + len(way) == position.variant.cards else []


class ExpertTurn:
    def __init__(self, stakes: Stakes) -> None:
        self._stakes, self._positions = stakes, _TURN_POSITIONS

    def next_way(self, seen: Seen) -> tuple[Move, ...]:
        rated = look(seen, self._stakes, max(1, self._positions // 3))
        self._positions -= len(rated)
        return rated[0].option.moves
