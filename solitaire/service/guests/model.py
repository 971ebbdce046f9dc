"""A link for a friend, and the limits on links and guests. docs/hosting/limits.md lists them."""

from typing import Literal, NamedTuple

from solitaire.service.instants import DAY
from solitaire.service.players.model import Player

LINK_SECONDS = DAY
KEPT_DAYS = 7  # a guest after their last game, and a link after it was made
OPEN_LINKS = 5  # of one player
LINKS_A_WEEK = 30  # likewise, whatever became of them
OPEN_LINKS_IN_ALL = 1000
GUESTS_IN_ALL = 2000
LOCK = -1  # held from counting links or guests until they have changed; no server has this id

OWNER = "guest"  # as a game's source

State = Literal["open", "used", "withdrawn"]


class Invitation(NamedTuple):
    id: int
    digest: str  # of the link's token
    host: Player
    made_at: int
    state: State = "open"

    @property
    def expires_at(self) -> int:
        return self.made_at + LINK_SECONDS

    def is_open(self, now: int) -> bool:
        return self.state == "open" and now < self.expires_at
