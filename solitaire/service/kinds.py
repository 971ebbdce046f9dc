"""Every kind of game, by the key that is stored with it."""

from solitaire.service.dailies.kind import Daily
from solitaire.service.games.kind import Kind
from solitaire.service.lessons.kind import Lesson
from solitaire.service.matches.arranged import Arranged
from solitaire.service.matches.kind import Match
from solitaire.service.races.same_deal import Racer
from solitaire.service.races.simultaneous import Simultaneous
from solitaire.service.solo.kind import Solo

KINDS: dict[str, type[Kind]] = {
    kind.key: kind for kind in (Solo, Daily, Match, Lesson, Arranged, Racer, Simultaneous)
}
