"""Front ends ask here for what is said of a game, and never ask what kind it is."""

from render.text.kinds.arranged import ArrangedWords
from render.text.kinds.base import Words
from render.text.kinds.daily import DailyWords
from render.text.kinds.lesson import LessonWords
from render.text.kinds.match import MatchWords
from render.text.kinds.race import RacerWords, SimultaneousWords
from render.text.kinds.solo import SoloWords
from solitaire.service.games.views import GameView

_WORDS: dict[str, type[Words]] = {
    "solo": SoloWords,
    "daily": DailyWords,
    "match": MatchWords,
    "arranged": ArrangedWords,
    "lesson": LessonWords,
    "race": RacerWords,
    "simultaneous": SimultaneousWords,
}


def words_of(view: GameView) -> Words:
    return _WORDS[view.kind.key](view)
