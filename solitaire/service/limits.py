"""Limits that lie above real use. docs/hosting/limits.md lists them."""

import math
from typing import NamedTuple

from cachetools import LRUCache

from solitaire.service.errors import Refusal, RefusedError

MOVES_IN_A_GAME = 20_000  # undone moves count, and so does each undo, redo and hint
ACTIONS_IN_A_TURN = 200
OPEN_GAMES = 25  # unfinished games of one player that were touched in the last 24 hours
TOURNAMENTS = 5  # of one server that are open or under way
CHALLENGES_SENT = 5
CHALLENGES_RECEIVED = 5
CHALLENGE_PAUSE = 600  # seconds after a decline, or after three unanswered challenges
ROLE_PING_PAUSE = 20 * 60  # seconds between two pings of a server's role


class Rate(NamedTuple):
    refusal: Refusal
    burst: int
    seconds: float  # after the burst, one more in this time


SEARCHES = Rate(Refusal.TOO_MANY_SEARCHES, 30, 3)
REPLAYS = Rate(Refusal.TOO_MANY_REPLAYS, 5, 30)
COMPUTERS = Rate(Refusal.TOO_MANY_COMPUTERS, 60, 2)
REVIEWS = Rate(Refusal.TOO_MANY_REVIEWS, 10, 15)
READINGS = Rate(Refusal.TOO_MANY_READINGS, 30, 3)
NEW_GAMES = Rate(Refusal.TOO_MANY_NEW_GAMES, 40, 10)
SIGN_INS = Rate(Refusal.TOO_MANY_LINKS, 20, 10)
REACTIONS = Rate(Refusal.TOO_MANY_REACTIONS, 3, 10)
TABLE_MESSAGES = Rate(Refusal.TOO_MANY_MESSAGES, 200, 0.04)

_REMEMBERED = 20_000  # rates of players; one that was not used for so long is as good as paid


class Throttle:
    """Rates for each player, in this process. `now` is from a clock that never goes back."""

    def __init__(self) -> None:
        self._paid_until: LRUCache[tuple[Rate, int], float] = LRUCache(_REMEMBERED)

    def spend(self, rate: Rate, player_id: int, now: float) -> None:
        paid_until = max(now, self._paid_until.get((rate, player_id), 0)) + rate.seconds
        if (wait := paid_until - now - rate.burst * rate.seconds) > 0:
            raise RefusedError(rate.refusal, seconds=math.ceil(wait))
        self._paid_until[rate, player_id] = paid_until
