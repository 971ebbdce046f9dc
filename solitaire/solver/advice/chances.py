"""A seat's chance to win a match, with a tie as half, between two players of like strength."""

from solitaire.solver.players.expert.choosing import look
from solitaire.solver.players.expert.worth import ONE_LEG, Stakes, Worth, chance_of
from solitaire.solver.players.seen import Seen

# The network learned how the expert keeps a lead. Others let more slip, so the log-odds are scaled
# down. `python -m benchmarks.chances` fits this: hard and medium need about the same.
SCALE = 0.64

_ODDS_PER_CARD = 0.12  # of a lead that is carried into a second leg


def chance_from(worth: Worth, stakes: Stakes) -> float:
    """In the first of two legs, it is the chance to win on the totals."""
    return chance_of(SCALE * (_ODDS_PER_CARD * worth.margin if stakes.leg_follows else worth.odds))


def win_chance(seen: Seen, stakes: Stakes = ONE_LEG) -> float:
    """Of the seat on turn, before it plays."""
    return chance_from(look(seen, stakes)[0].worth, stakes)
