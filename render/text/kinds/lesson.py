"""What is said in the guided match."""

from render.text import guide, match_results
from render.text.kinds.base import Asides
from render.text.kinds.match import MatchWords
from render.text.language import N_, _
from render.text.markup import bold, dotted, small
from solitaire.service.games.model import Outcome
from solitaire.service.lessons.kind import Lesson
from solitaire.service.lessons.script import TASKS, Point

_TASKS: dict[Point, str] = {
    "build": N_(
        "Get more cards home than your rival. To uncover yours, build down, red on black: "
        "**put the 8♥ on the 9♠**."
    ),
    "ace": N_("Home is eight piles, each from Ace to King in one suit. **Send your A♠ home.**"),
    "draw": N_(
        "Make as many moves as you like. Then **draw from your stock**, which ends your turn."
    ),
    "share": N_(
        "Home is shared: their 2♠ went on your Ace. Now **send your 2♥ home**, onto theirs."
    ),
    "hold": N_(
        "Your 3♥ fits too, but then their 4♥ would follow it. No move is compulsory: "
        "**hold it back, and draw**."
    ),
    "release": N_("They had to wait, and you drew a 4♥ of your own. **Now send the 3♥ home.**"),
    "take": N_("**Send your 4♥ home** from the waste, and theirs has lost its place."),
    "finish": N_(
        "You lead 4–3. When neither can get any further, the count decides. **Draw to win.**"
    ),
}


class LessonWords(MatchWords):
    def title(self) -> str:
        # Translators: A short match that teaches the game. Also a button: about 20 letters.
        return _("Guided match")

    def heading(self) -> str:
        step = _("step {n} of {total}").format(n=Lesson.of(self.view).done + 1, total=len(TASKS))
        return dotted(bold(self.title()), step if self.view.status == "running" else "")

    def label(self) -> str:
        return self.title()

    def how_it_ended(self, outcome: Outcome) -> str:
        return _("skipped") if outcome.end == "resignation" else super().how_it_ended(outcome)

    def introduction(self) -> list[str]:
        return []

    def _task(self) -> str:
        return _(_TASKS[Lesson.of(self.view).task.point])

    def below_board(self, asides: Asides) -> list[str]:
        score = match_results.score(self.view, self.view.totals)
        return [*map(small, self.told()[-1:]), score, "👉 " + self._task(), *asides.guidance]

    def at_table(self) -> tuple[list[str], list[str]]:
        return self.told(), []

    def instruction(self) -> str:
        return self._task() if self.view.status == "running" else ""

    def resign_question(self) -> str:
        return _("Skip the guided match? You can take it again at any time.")

    def result_lines(self, outcome: Outcome) -> list[str]:
        if outcome.end == "resignation":
            return [bold(_("Guided match skipped")), *self._moral(outcome)]
        return [super().result_lines(outcome)[0], *self._moral(outcome)]

    def result_at_table(self, outcome: Outcome) -> tuple[str, list[str]]:
        if outcome.end == "resignation":
            return _("Guided match skipped"), self._moral(outcome)
        return match_results.headline(self.view, outcome), self._moral(outcome)

    def _moral(self, outcome: Outcome) -> list[str]:
        if outcome.end == "resignation":
            return [guide.goal_of_a_match(), self.how_to_play().format(draw=_("Draw"))]
        return [
            _("Holding the 3♥ back won it: played at once, it lets their 4♥ and 5♥ go home."),
            _("A real match is longer, and whoever gets all 52 cards home wins at once."),
            small(_("The guided match counts for nothing.")),
        ]

    def has_poster(self, outcome: Outcome) -> bool:
        return outcome.end != "resignation"

    def last_turns(self) -> list[str]:
        return []
