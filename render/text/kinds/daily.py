"""What is said of a daily."""

from render.text import captions, names, scores
from render.text.kinds.base import Figures, Words
from render.text.language import _
from render.text.markup import Moment, small
from solitaire.service.dailies.calendar import closes_at
from solitaire.service.dailies.kind import Daily
from solitaire.service.games.model import Outcome
from solitaire.service.instants import HOUR


class DailyWords(Words):
    @property
    def daily(self) -> Daily:
        return Daily.of(self.view)

    def title(self) -> str:
        return scores.title(self.view)

    def subject(self) -> str:
        return captions.daily_of(self.view.variant, self.daily.day)

    def deal_notes(self) -> list[str]:
        return [names.grade_name(self.daily.grade), "" if self.daily.ranked else _("unranked")]

    def notes(self) -> list[str]:
        now, closes = self.view.now, closes_at(self.daily.day)
        if not self.daily.ranked or now <= closes - 3 * HOUR:
            return []
        if now > closes:
            return [_("This daily has closed. You can finish it, unranked.")]
        return [_("Finish by {when:t} for it to count.").format(when=Moment(closes))]

    def resign_question(self) -> str:
        if not self.daily.ranked:
            return super().resign_question()
        text = _("Resign this game of {game}? It is your one ranked attempt at this daily.")
        return text.format(game=self.title())

    def result_lines(self, outcome: Outcome) -> list[str]:
        text = _(
            "Others are still playing this deal. `/export` has its replay from {when:f}, "
            "and `/review` then tells how you played."
        )
        secret = small(text.format(when=Moment(closes_at(self.daily.day))))
        return [*super().result_lines(outcome), secret if self.view.why_secret else ""]

    def time_line(self) -> str:
        return scores.time_and_par(self.view, self.daily.score) if self.daily.score else ""

    def score_lines(self) -> list[str]:
        return scores.result_lines(self.view, self.daily.score) if self.daily.score else []

    def figures(self) -> Figures:
        score = self.daily.score
        return scores.figures(self.view, score) if score else super().figures()
