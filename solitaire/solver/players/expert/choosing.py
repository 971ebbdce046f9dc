"""The expert's choices. No chance and no clock is involved: the same knowledge, the same move."""

from typing import NamedTuple

from solitaire.rules.moves import Move
from solitaire.rules.position import Result
from solitaire.solver.players.expert.features import features_of
from solitaire.solver.players.expert.network import outputs
from solitaire.solver.players.expert.options import Option, option_of, options_of
from solitaire.solver.players.expert.worth import Stakes, Worth, merit, worth_of
from solitaire.solver.players.seen import Seen, clearing

# A look may list a quarter of what is left of the turn's positions. When those are used up, it
# sees one move ahead.
_TURN_POSITIONS = 200
_LOOK_POSITIONS = _TURN_POSITIONS // 4
# The best few options, if they are close, are valued again after the rival's best reply.
_FINALISTS, _CLOSE, _REPLIES, _REPLY_SHARE = 3, 0.25, 10, 0.7


class Rated(NamedTuple):
    option: Option
    worth: Worth
    merit: float
    positions: int = 1  # that were valued for it


def rate(seen: Seen, option: Option, stakes: Stakes) -> Rated:
    seat, after = seen.position.turn, option.after
    carried = stakes.carried if after.turn == seat else -stakes.carried
    values = (0.0, 0.0) if after.result else outputs(features_of(after, seen.unseen, carried))
    worth = worth_of(after, seat, stakes.carried, values)
    return Rated(option, worth, merit(option, worth, stakes))


def with_reply(seen: Seen, rated: Rated, stakes: Stakes) -> Rated:
    """A second opinion on an option that ends the turn. All the cards that the rival can play
    before something new turns up are in view.
    """
    option, theirs = rated.option, seen._replace(position=rated.option.after)
    if option.after.result or option.after.turn == seen.position.turn:
        return rated
    replies = [rate(theirs, one, stakes.for_rival) for one in options_of(option.after, _REPLIES)]
    then = max(replies, key=lambda one: one.merit).worth.for_rival
    pairs = zip(rated.worth, then, strict=True)
    worth = Worth(*(now + _REPLY_SHARE * (later - now) for now, later in pairs))
    return Rated(option, worth, merit(option, worth, stakes), 1 + len(replies))


def look(seen: Seen, stakes: Stakes, limit: int = _LOOK_POSITIONS) -> list[Rated]:
    """The options of the seat on turn, the best first."""
    options = options_of(seen.position, limit)
    if way := clearing(seen.position):
        options.append(option_of(seen.position, way))
    cleared = Result("cleared", seen.position.turn)
    # The network may be surer of another option than any win is worth.
    options = [one for one in options if one.after.result == cleared][:1] or options
    rated = sorted((rate(seen, one, stakes) for one in options), key=lambda one: -one.merit)
    close = [one for one in rated[:_FINALISTS] if one.merit > rated[0].merit - _CLOSE]
    if len(close) > 1 and limit >= _REPLIES:
        judged = (with_reply(seen, one, stakes) for one in close)
        rated[: len(close)] = sorted(judged, key=lambda one: -one.merit)
    return rated


class ExpertTurn:
    def __init__(self, stakes: Stakes) -> None:
        self._stakes, self._positions = stakes, _TURN_POSITIONS

    def next_way(self, seen: Seen) -> tuple[Move, ...]:
        rated = look(seen, self._stakes, max(1, self._positions // 4))
        self._positions -= sum(one.positions for one in rated)
        return rated[0].option.moves
